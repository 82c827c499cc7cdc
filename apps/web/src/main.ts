import "@threadline/elements";
import { App } from "./app.ts";

customElements.define("threadline-app", App);
