import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import type { Input } from "@threadline/contracts";
import { commentBody } from "../../../workload/text.ts";
import { type Case, caseOf, type Scene } from "../case.ts";
import { assertComments } from "./assert-comments.ts";
import { ownComment } from "./own-comment.ts";

/** The single-row read that every cost is measured against. */
export const singleRowRead = caseOf("getComment", {}, ({ resource, random }) => {
  const comment = random.pick(resource.comments);
  return { input: { id: comment.id }, check: (answer) => assertComments([answer], [comment]) };
});

// Each limit is one that the small resource can fill, so that both sizes answer with pages of the same length.
export const commentCases: Case[] = [
  singleRowRead,

  caseOf("listComments", { variant: "first 50" }, ({ resource }) => ({
    input: { ...resource.ref, limit: 50 },
    check: ({ comments }) => assertComments(comments, resource.comments.slice(0, 50)),
  })),

  caseOf("listComments", { variant: "20 open" }, ({ resource }) => {
    const resolved = new Set(resource.resolved);
    const open = resource.comments.slice(0, 1_000).filter((comment) => !resolved.has(comment));
    return {
      input: { ...resource.ref, status: "open", limit: 20 },
      check: ({ comments }) => assertComments(comments, open.slice(0, 20)),
    };
  }),

  caseOf("listComments", { variant: "5 resolved" }, ({ resource }) => ({
    input: { ...resource.ref, status: "resolved", limit: 5 },
    check: ({ comments }) => assertComments(comments, resource.resolved.slice(0, 5)),
  })),

  caseOf("listComments", { variant: "5 on a shared anchor" }, ({ resource }) => ({
    input: { ...resource.ref, metadata: { sheet: "Summary" }, limit: 5 },
    check: ({ comments }) => assertComments(comments, resource.threads.filter(({ metadata }) => metadata).slice(0, 5)),
  })),

  caseOf("listComments", { variant: "one anchor" }, ({ resource, random }) => {
    const anchored = random.pick(resource.threads.filter(({ metadata }) => metadata));
    return {
      input: { ...resource.ref, metadata: anchored.metadata },
      check: ({ comments }) => assertComments(comments, [anchored]),
    };
  }),

  creating("thread", () => ({})),
  creating("reply in the long thread", ({ resource }) => ({ parentId: resource.longThread.id })),
  creating("anchor and key", ({ round }) => ({ metadata: { line: round }, idempotencyKey: randomUUID() })),
  creating("mention in the text", ({ random }) => ({ body: `@user-7 ${commentBody(random)}` }), ["user-7"]),

  caseOf("deleteComment", {}, async (scene) => {
    const { id } = await ownComment(scene);
    return { input: { id }, check: () => assert.rejects(scene.call("getComment", { id }), /answered 404/) };
  }),
];

function creating(variant: string, fields: (scene: Scene) => Partial<Input<"createComment">>, mentions?: string[]) {
  return caseOf("createComment", { variant }, (scene) => {
    const input = { ...scene.resource.ref, body: commentBody(scene.random), ...fields(scene) };
    return {
      input,
      check: (answer) =>
        assert.deepEqual(
          [answer.resourceId, answer.parentId, answer.body, answer.metadata, answer.mentions],
          [input.resourceId, input.parentId, input.body, input.metadata, mentions],
        ),
      undo: ({ id }) => scene.call("deleteComment", { id }),
    };
  });
}
