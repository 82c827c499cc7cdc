import type { Attachment } from "@threadline/client";
import type { View } from "../../common/view.ts";
import { adopt, element } from "../dom.ts";
import { download } from "./download.ts";
import { fileIcon } from "./file-icons.ts";
import { fileStyles } from "./file-styles.ts";
import { preview } from "./preview.ts";
import { sizeOf } from "./size.ts";
import { Viewer } from "./viewer.ts";

/** Makes the button of a posted file work. It is called each time that its comment is rendered. */
export function fill(button: HTMLElement, view: View, attachment: Attachment, images: Attachment[]): void {
  adopt(button, fileStyles);
  button.title = attachment.name;
  if (attachment.width) fillImage(button, view, attachment, images);
  else fillFile(button, view, attachment);
}

function fillImage(button: HTMLElement, view: View, attachment: Attachment, images: Attachment[]): void {
  button.ariaHasPopup = "dialog";
  button.onclick = () => new Viewer(button, view, images, images.indexOf(attachment));
  if (button.childElementCount > 0) return;
  button.append(preview(view.session, attachment.id), element("bdi", { class: "meta clip" }, attachment.name));
}

function fillFile(button: HTMLElement, view: View, attachment: Attachment): void {
  const { strings, locale } = view;
  const size = sizeOf(attachment.size, locale);
  if (button.childElementCount === 1) {
    button.prepend(element("span", { class: "thumb" }, fileIcon("file")));
    button.append(" ", element("span", { class: "meta clip" }), fileIcon("download"));
  }
  const detail = button.querySelector(".meta") as HTMLElement;
  const say = (problem: string): void => {
    detail.textContent = problem || size;
    detail.classList.toggle("problem", !!problem);
    detail.role = problem ? "alert" : null;
    button.ariaLabel = `${strings.fileAction(strings.download, attachment.name)} ${problem || size}`;
  };
  say("");
  button.onclick = async () => say(await download(view, attachment));
}
