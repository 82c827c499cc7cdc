export { CHANGE_CURSOR_HEADER, Change, StreamQuery } from "./changes/change-operations.ts";
export * from "./comments/comment.ts";
export * from "./error-body.ts";
export type { Operation } from "./operation.ts";
export * from "./operations.ts";
export * from "./placement.ts";
export * from "./resources/commentable-resource.ts";
