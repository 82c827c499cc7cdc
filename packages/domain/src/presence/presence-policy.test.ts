import { expect, it } from "vitest";
import { PresencePolicy } from "./presence-policy.ts";

const at = (second) => new Date(second * 1000).toISOString();
const entry = (fields) => ({ subject: "ana", resourceKey: "r", tabId: "", state: "viewing", setAt: at(1), ...fields });
const many = (length, fieldsOf) => Array.from({ length }, (_, n) => entry({ setAt: at(n), ...fieldsOf(n) }));

it.each([
  ["tabs on a resource", many(20, (n) => ({ tabId: `${n}` }))],
  ["entries in all", many(100, (n) => ({ resourceKey: `${n}` }))],
])("drops the oldest at the bound on %s, but none for a renewal", (_name, own) => {
  const added = entry({ setAt: at(999) });
  expect(new Set(PresencePolicy.set(own, added))).toEqual(new Set([added, ...own.slice(1)]));
  expect(PresencePolicy.set(own, own[5])).toEqual(expect.arrayContaining(own));
});

it.each([
  [{ state: "typing", threadId: "t" }, ["viewing"]],
  [{ state: "working", threadId: "t" }, []],
  [{ state: "working", threadId: "other" }, ["working"]],
  [{ state: "working" }, ["working"]],
  [{ state: "working", threadId: "t", resourceKey: "other" }, ["working"]],
  [{ state: "working", threadId: "t", setAt: at(3) }, ["working"]],
])("after a reply, leaves of %j: %j", (fields, states) => {
  const left = PresencePolicy.afterComment([entry(fields)], { resourceKey: "r", parentId: "t", createdAt: at(2) });
  expect(left.map(({ state }) => state)).toEqual(states);
});

it("lists somebody once for each thread where they are busy, in whatever order it is given them", () => {
  const entries = [
    entry({ tabId: "1" }),
    entry({ tabId: "2", state: "typing", threadId: "t" }),
    entry({ tabId: "3", state: "working", threadId: "t", text: "Reading" }),
    entry({ tabId: "4", state: "typing" }),
    ...many(2, (n) => ({ subject: "al", tabId: `${n}` })),
  ];
  for (const given of [entries, entries.toReversed()]) {
    expect(PresencePolicy.summarize(given)).toEqual({
      present: [
        { subject: "ana", state: "working", threadId: "t", text: "Reading" },
        { subject: "ana", state: "typing" },
        { subject: "al", state: "viewing" },
      ],
      total: 2,
    });
  }
});

it("lists 50 of a crowd, the busy first, and counts all", () => {
  const crowd = many(200, (n) => ({ subject: `${n}`, state: n === 99 ? "typing" : "viewing" }));
  const { present, total } = PresencePolicy.summarize(crowd);
  expect([present.length, present[0].subject, total]).toEqual([50, "99", 200]);
});
