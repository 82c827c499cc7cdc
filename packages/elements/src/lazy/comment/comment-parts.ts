// What follows the first paint of comments is one chunk, so that it takes one request.
export { CommentTools } from "./comment-tools.ts";
export { EditHistory } from "./edit-history.ts";
export { UnreadPointer } from "./unread-pointer.ts";
