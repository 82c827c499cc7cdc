export { readSettings } from "./settings.ts";
export { startServer } from "./start-server.ts";
