export * from "./attachment-ports.ts";
export * from "./delete-attachment.ts";
export * from "./files-in-json.ts";
export * from "./links.ts";
export * from "./read-attachment.ts";
export * from "./sweep-files.ts";
export * from "./tables.ts";
export * from "./upload-attachment.ts";
