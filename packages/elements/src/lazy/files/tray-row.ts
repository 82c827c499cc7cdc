import type { Upload } from "@threadline/store";
import type { View } from "../../common/view.ts";
import { element, setAttributes } from "../dom.ts";
import { fileIcon, tool } from "./file-icons.ts";
import { preview } from "./preview.ts";
import { sizeOf } from "./size.ts";
import type { TrayContent } from "./tray-content.ts";

export type Shown = Omit<Upload, "resourceType" | "resourceId">;

/** One file of a draft: its name, how its upload is getting on, and what can be done about it. */
export class TrayRow {
  readonly #thumb = element("span", { class: "thumb" }, fileIcon("file"));
  readonly #name = element("bdi", { class: "clip" });
  readonly #detail = element("span", { class: "meta" });
  /** Apart from the detail, so that a screen reader is told of each state and not of each byte. */
  readonly #status = element("span", { class: "unseen", role: "status" });
  readonly #progress = element("progress");
  readonly #retry = tool("retry");
  readonly #close = tool("close");
  readonly element = element(
    "div",
    { class: "file", role: "listitem", part: "upload" },
    ...[this.#thumb, this.#name, this.#detail, this.#status, this.#progress],
    element("span", { class: "row" }, this.#retry, this.#close),
  );

  show(view: View, upload: Shown, { remove, isUnsent }: TrayContent): void {
    const { strings, locale, session } = view;
    const { name, size, status, progress, attachment, error } = upload;
    const limit = error?.data?.maxBytes as number | undefined;
    const refusal = limit ? strings.fileTooLarge(sizeOf(limit, locale)) : error?.message;
    const state = status === "failed" ? (refusal ?? "") : strings.upload[status];
    const percent = progress.toLocaleString(locale, { style: "percent" });
    const details: Record<string, string> = { done: sizeOf(size, locale), uploading: `${state} ${percent}` };

    this.element.dataset.status = status;
    this.#name.title = name;
    setText(this.#name, name);
    setText(this.#detail, details[status] ?? state);
    setText(this.#status, `${name}: ${state}`);
    Object.assign(this.#progress, { value: progress, hidden: status !== "uploading", ariaLabel: name });
    if (attachment?.width && this.#thumb.childElementCount === 1) this.#thumb.append(preview(session, attachment.id));

    const offer = (button: HTMLElement, action: string, act: (() => unknown) | undefined): void => {
      // The next button along takes the focus from one that goes.
      if (!act && button.matches(":focus")) this.#close.focus();
      Object.assign(button, { hidden: !act, onclick: act ?? null });
      setAttributes(button, { title: action, "aria-label": strings.fileAction(action, name) });
    };
    const mayRetry = !isUnsent && !limit && /^(waiting|failed|cancelled)$/.test(status);
    offer(this.#retry, strings.retry, mayRetry ? () => session.uploads.retry(upload) : undefined);
    if (status === "uploading") offer(this.#close, strings.cancel, () => session.uploads.cancel(upload));
    else offer(this.#close, strings.remove, remove && (() => remove(upload.key)));
  }
}

function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}
