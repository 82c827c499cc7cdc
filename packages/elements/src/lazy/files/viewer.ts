import type { Attachment } from "@threadline/client";
import type { View } from "../../common/view.ts";
import { element, setAttributes } from "../dom.ts";
import { download, problemOf } from "./download.ts";
import { tool } from "./file-icons.ts";
import { sizeOf } from "./size.ts";

const SWIPE_PX = 50;

/** A comment's images at full size, one at a time, in a modal dialog. It goes when the image that opened it does. */
export class Viewer {
  readonly #view: View;
  readonly #images: Attachment[];
  readonly #dialog = element("dialog", { class: "viewer", part: "viewer" });
  readonly #caption = element("p", { class: "row grow", "aria-live": "polite" });
  readonly #problem = element("p", { role: "alert" });
  readonly #stage = element("div", { class: "stage", tabindex: "-1" });
  #index: number;

  constructor(opener: HTMLElement, view: View, images: Attachment[], index: number) {
    const { strings } = view;
    const dialog = this.#dialog;
    this.#view = view;
    this.#images = images;
    this.#index = index;

    const save = button("download", strings.download, async () => {
      this.#problem.textContent = await download(view, this.#shown);
    });
    const close = button("close", strings.close, () => dialog.close());
    dialog.append(element("div", { class: "row" }, this.#caption, save, close), this.#stage, this.#problem);
    if (images.length > 1) {
      dialog.append(button("previous", strings.previousImage, () => this.#move(-1)));
      dialog.append(button("next", strings.nextImage, () => this.#move(1)));
    }
    const removal = new MutationObserver(() => opener.isConnected || dialog.close());
    removal.observe(opener.getRootNode(), { childList: true, subtree: true });
    dialog.onclose = () => {
      removal.disconnect();
      dialog.remove();
      opener.focus({ preventScroll: true });
    };
    dialog.onkeydown = (event) => this.#onKey(event);
    this.#stage.onclick = ({ target }) => (target === this.#stage ? dialog.close() : this.#toggleZoom());
    this.#watchSwipes();
    // Outside the comment, which the browser may skip while it is off screen.
    opener.getRootNode().appendChild(dialog);
    this.#show();
    dialog.showModal();
    close.focus();
  }

  get #shown(): Attachment {
    return this.#images[this.#index] as Attachment;
  }

  get #isZoomed(): boolean {
    return this.#stage.classList.contains("zoomed");
  }

  #show(): void {
    const { session, strings, locale } = this.#view;
    const { id, name, size, width, height } = this.#shown;
    const count = this.#images.length;
    const position = count > 1 ? ` · ${strings.imagePosition(this.#index + 1, count)}` : "";
    const image = element("img", { alt: name, width: String(width), height: String(height), draggable: "false" });
    image.style.cssText = `--_width:${width}px;--_ratio:${width}/${height}`;
    const fail = (error: unknown): void => {
      if (image.isConnected) this.#problem.textContent = problemOf(strings, error);
    };
    image.onerror = fail;
    // The small version is in the browser's cache, and shows until the whole one covers it.
    const store = session.attachment(id);
    const stop = store.subscribe(({ previewUrl }) => {
      if (previewUrl && !image.naturalWidth) image.style.backgroundImage = `url("${previewUrl}")`;
    });
    image.onload = () => image.style.removeProperty("background-image");
    store
      .getUrl()
      .then((src) => Object.assign(image, { src }), fail)
      .finally(stop);

    this.#dialog.ariaLabel = name;
    this.#problem.textContent = "";
    this.#caption.replaceChildren(
      element("bdi", { class: "clip" }, name),
      element("span", { class: "meta" }, sizeOf(size, locale) + position),
    );
    this.#stage.classList.remove("zoomed");
    this.#stage.tabIndex = -1;
    this.#stage.replaceChildren(image);
  }

  #move(step: number): void {
    if (this.#images.length === 1) return;
    this.#index = (this.#index + step + this.#images.length) % this.#images.length;
    this.#show();
  }

  /** Arrows and swipes follow the direction of the page. */
  #moveRight(step: number): void {
    this.#move(this.#dialog.matches(":dir(rtl)") ? -step : step);
  }

  /** Between fitting the window and its own size. With the focus, the arrow keys scroll it. */
  #toggleZoom(): void {
    this.#stage.tabIndex = this.#stage.classList.toggle("zoomed") ? 0 : -1;
    this.#stage.focus();
  }

  #onKey(event: KeyboardEvent): void {
    const { key, altKey, ctrlKey, metaKey } = event;
    if (altKey || ctrlKey || metaKey) return;
    // The page behind must not take them for its own shortcuts.
    event.stopPropagation();
    if (key === "z") this.#toggleZoom();
    else if (/^Arrow(Left|Right)$/.test(key) && !this.#isZoomed) this.#moveRight(key === "ArrowRight" ? 1 : -1);
    else return;
    event.preventDefault();
  }

  #watchSwipes(): void {
    let start: PointerEvent | undefined;
    this.#stage.onpointerdown = (event) => {
      start = event.isPrimary && event.pointerType === "touch" && !this.#isZoomed ? event : undefined;
    };
    this.#stage.onpointerup = ({ clientX }) => {
      const distance = (start?.clientX ?? clientX) - clientX;
      if (Math.abs(distance) > SWIPE_PX) this.#moveRight(Math.sign(distance));
    };
  }
}

function button(name: Parameters<typeof tool>[0], label: string, onclick: () => unknown): HTMLElement {
  const made = Object.assign(tool(name), { onclick });
  setAttributes(made, { title: label, "aria-label": label });
  return made;
}
