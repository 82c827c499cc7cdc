import { element, icon } from "../dom.ts";

const PATHS = {
  close: "m4.5 4.5 7 7m0-7-7 7",
  download: "M8 2.5v8m-3.25-3L8 10.75l3.25-3.25M3 13.5h10",
  file: "M9 2H5a1.5 1.5 0 0 0-1.5 1.5v9A1.5 1.5 0 0 0 5 14h6a1.5 1.5 0 0 0 1.5-1.5v-7L9 2v3.5h3.5",
  next: "m6 3.5 4.5 4.5L6 12.5",
  previous: "M10 3.5 5.5 8l4.5 4.5",
  retry: "M13 8a5 5 0 1 1-1.6-3.7L13 5.75m0-3v3h-3",
};

export function fileIcon(name: keyof typeof PATHS): Element {
  return icon(PATHS[name]);
}

export function tool(name: keyof typeof PATHS): HTMLButtonElement {
  return element("button", { class: `tool ${name}` }, fileIcon(name));
}
