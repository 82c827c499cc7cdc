import assert from "node:assert/strict";

interface Written {
  id: string;
  author: string;
  body: string;
}

export function assertComments(answered: Written[], expected: Written[]): void {
  const essence = ({ id, author, body }: Written) => ({ id, author, body });
  assert.ok(expected.length > 0, "The case expects no comments, so it would time an empty page.");
  assert.deepEqual(answered.map(essence), expected.map(essence));
}
