export { BusyLine } from "./busy-line.ts";
export { Faces } from "./faces.ts";
export { tellTyping } from "./tell-typing.ts";
