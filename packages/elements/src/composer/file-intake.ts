import type { LitElement } from "lit";
import { pastedFiles } from "../files/pasted-files.ts";

export function hasFiles({ dataTransfer }: DragEvent): boolean {
  return !!dataTransfer?.types.includes("Files");
}

/** Takes the files that are pasted into a composer, dropped on it or picked. It sees them before the editor does. */
export class FileIntake {
  isDragging = false;
  readonly #host: LitElement;
  readonly #attach: (files: File[]) => void;

  constructor(host: LitElement, attach: (files: File[]) => void) {
    this.#host = host;
    this.#attach = attach;
    host.addEventListener(
      "paste",
      (event) => this.#take(event, event.clipboardData && pastedFiles(event.clipboardData)),
      true,
    );
    for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const) {
      host.addEventListener(type, (event) => hasFiles(event) && this.#onDrag(event), true);
    }
  }

  pick(): void {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });
    input.onchange = input.oncancel = (event) => {
      // A dialog of the host's would take this `cancel` for its own.
      event.stopPropagation();
      input.remove();
      this.#take(event, input.files);
    };
    // Safari forgets an input that is not in the page.
    this.#host.querySelector(".composer")?.appendChild(input).click();
  }

  #onDrag(event: DragEvent): void {
    const { type, relatedTarget, dataTransfer } = event;
    event.preventDefault();
    this.isDragging = type === "dragleave" ? this.#host.contains(relatedTarget as Node) : type !== "drop";
    this.#host.requestUpdate();
    if (type === "drop") this.#take(event, dataTransfer?.files);
  }

  #take(event: Event, given: Iterable<File> | null | undefined): void {
    const files = [...(given ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    this.#attach(files);
  }
}
