import type { View } from "../../common/view.ts";
import { adopt } from "../dom.ts";
import { fileStyles } from "./file-styles.ts";
import type { TrayContent } from "./tray-content.ts";
import { type Shown, TrayRow } from "./tray-row.ts";

const TAG = "threadline-tray";

/** Rows are changed in place, so that progress takes away neither the focus nor a picture. */
class Tray extends HTMLElement {
  readonly #rows = new Map<string, TrayRow>();
  #given?: { view: View; content: TrayContent };
  #stop?: () => void;

  show(view: View, content: TrayContent): void {
    this.#given = { view, content };
    this.connectedCallback();
  }

  connectedCallback(): void {
    this.disconnectedCallback();
    if (!this.#given || !this.isConnected) return;
    const { view, content } = this.#given;
    adopt(this, fileStyles);
    this.#stop = view.session.uploads.subscribe(() => this.#draw(view, content));
    this.#draw(view, content);
  }

  disconnectedCallback(): void {
    this.#stop?.();
  }

  #draw(view: View, content: TrayContent): void {
    const { kept = [], files } = content;
    const shown = [
      ...kept.map((each): Shown => ({ ...each, key: each.id, status: "done", progress: 1, attachment: each })),
      ...view.session.uploads.of(files),
    ];
    for (const [key, row] of this.#rows) {
      if (shown.some((each) => each.key === key)) continue;
      row.element.remove();
      this.#rows.delete(key);
    }
    for (const [index, upload] of shown.entries()) {
      const row = this.#rows.get(upload.key) ?? new TrayRow();
      this.#rows.set(upload.key, row);
      row.show(view, upload, content);
      if (this.children[index] !== row.element) this.insertBefore(row.element, this.children[index] ?? null);
    }
  }
}

if (!customElements.get(TAG)) customElements.define(TAG, Tray);

export function showTray(tray: HTMLElement, view: View, content: TrayContent): void {
  if (tray.isConnected) (tray as Tray).show(view, content);
}
