export { fill } from "./gallery.ts";
export { showTray } from "./tray.ts";
