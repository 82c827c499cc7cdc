// One chunk holds both, so that a history opens without a wait.
export { CommentTools } from "./comment-tools.ts";
export { EditHistory } from "./edit-history.ts";
