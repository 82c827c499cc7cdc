import { expect, it } from "vitest";
import { loadContent } from "./change-content.ts";

it("gives no comment that has the change's id but is on another resource", async () => {
  const comment = { id: "c", resourceType: "run", resourceId: "2", author: "bo", body: "Hi", reactions: [] };
  const rows = { load: async () => ({ comments: [comment], counts: [] }), getAll: async () => [] };
  const viewer = { workspace: "acme", subject: "ana" };
  const changes = ["1", "2"].map((resourceId, seq) => ({ seq, commentId: "c", resourceType: "run", resourceId }));
  const contentOf = await loadContent({ read: () => rows }, "acme", [{ viewer, changes }]);
  expect(changes.map((change) => contentOf(viewer, change)?.comment)).toEqual([undefined, comment]);
});
