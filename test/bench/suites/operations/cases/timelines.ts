import assert from "node:assert/strict";
import type { Output } from "@threadline/contracts";
import { type Case, caseOf } from "../case.ts";
import { CALLER } from "../client.ts";
import { assertComments } from "./assert-comments.ts";

// Pages that the small resource can fill.
const ENTRIES = 10;
const REPLIES = 20;

export const timelineCases: Case[] = [
  caseOf("getTimeline", { variant: "start, with the long thread" }, ({ resource }) => ({
    input: { ...resource.ref, limit: ENTRIES },
    check(page) {
      const threads = threadsOf(page);
      assertComments(
        threads.map(({ comment }) => comment),
        resource.threads.slice(0, threads.length),
      );
      assert.equal(threads[0]?.replyCount, resource.longThreadReplies.length);
      assertComments(threads[0].replies, resource.longThreadReplies.slice(-REPLIES));
    },
  })),

  caseOf("getTimeline", { variant: "end" }, ({ resource }) => ({
    input: { ...resource.ref, from: "end", limit: ENTRIES },
    check(page) {
      const threads = threadsOf(page).map(({ comment }) => comment);
      assertComments(threads, resource.threads.slice(-threads.length));
    },
  })),

  ...(["threads", "longThreadReplies"] as const).map((among) =>
    caseOf(
      "getTimeline",
      { variant: among === "threads" ? "around a thread" : "around a reply in the long thread" },
      ({ resource, random }) => {
        const focus = random.pick(resource[among]);
        return {
          input: { ...resource.ref, around: focus.id, limit: ENTRIES },
          check(page) {
            const shown = threadsOf(page).flatMap(({ comment, replies }) => [comment, ...replies]);
            assertComments(
              shown.filter(({ id }) => id === focus.id),
              [focus],
            );
          },
        };
      },
    ),
  ),

  caseOf("listReplies", { variant: "first 20 of the long thread" }, ({ resource }) => ({
    input: { id: resource.longThread.id, limit: REPLIES },
    check: ({ replies }) => assertComments(replies, resource.longThreadReplies.slice(0, REPLIES)),
  })),

  caseOf("listReplies", { variant: "last 20 of the long thread" }, ({ resource }) => ({
    input: { id: resource.longThread.id, from: "end", limit: REPLIES },
    check: ({ replies }) => assertComments(replies, resource.longThreadReplies.slice(-REPLIES)),
  })),

  caseOf("postActivity", {}, ({ resource, round }) => {
    const input = { ...resource.ref, kind: "run_started", actor: CALLER, text: `started attempt ${round}` };
    return {
      input,
      check: (answer) => assert.deepEqual([answer.resourceId, answer.text], [input.resourceId, input.text]),
    };
  }),
];

/** Also checks that the page is full, and has the profile of each thread's author. */
function threadsOf({ entries, members }: Output<"getTimeline">) {
  assert.equal(entries.length, ENTRIES);
  const threads = entries.filter((entry) => entry.type === "thread");
  for (const { comment } of threads) {
    assert.ok(
      members.some(({ subject }) => subject === comment.author),
      "A profile is missing.",
    );
  }
  return threads;
}
