// Quotes within JSON's strings are escaped, so none of these can be a part of somebody's text.
const COMMENT_START = /^\{"type":"comment","id":"([0-9a-f-]{36})"/;
const REVISIONS_START = ',"revisions":[{"version":';
const NEXT_REVISION = '},{"version":';

/**
 * Version 1 of the export has all of a comment's revisions on the comment's line, which can be of any length. This
 * takes the start of such a line, and turns the revisions that are complete into lines of their own.
 */
export function splitOffRevisions(partial: Buffer): { revisions: Buffer[]; rest: Buffer } {
  const id = COMMENT_START.exec(partial.toString("latin1", 0, 100))?.[1];
  const list = id ? partial.indexOf(REVISIONS_START) : -1;
  if (list < 0) return { revisions: [], rest: partial };

  const opening = Buffer.from(`{"type":"revision","commentId":"${id}",`);
  const first = partial.indexOf("{", list);
  const revisions: Buffer[] = [];
  let start = first;
  for (let end = partial.indexOf(NEXT_REVISION, start); end >= 0; end = partial.indexOf(NEXT_REVISION, start)) {
    revisions.push(Buffer.concat([opening, partial.subarray(start + 1, end + 1)]));
    start = end + 2;
  }
  return { revisions, rest: Buffer.concat([partial.subarray(0, first), partial.subarray(start)]) };
}
