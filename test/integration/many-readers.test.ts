import { expect, it } from "vitest";
import { RUN_1 } from "../support/fixtures.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const t = useWorkspace(useServer());

// The cache keeps the readers of a resource together while they are few, and apart beyond that.
it.each([3, 60])("gives each of %i readers their own unread count and marker, as they read on", async (count) => {
  const people = await Promise.all(Array.from({ length: count }, (_, n) => t.as({ sub: `p${n}` })));
  const stateOf = async (person) => {
    const { counts } = await person.countComments({ resourceType: "run", resourceIds: ["1"], unread: true });
    return [counts[0].unread, (await person.getTimeline(RUN_1)).readUpTo];
  };
  const first = await t.post();
  await Promise.all(people.map((person) => person.markResourceRead(RUN_1)));
  const second = await t.post();
  expect(await Promise.all(people.map(stateOf))).toEqual(people.map(() => [1, first.createdAt]));
  expect(await stateOf(t.ana)).toEqual([2, undefined]);

  await people[1].markResourceRead(RUN_1);
  expect([await stateOf(people[0]), await stateOf(people[1])]).toEqual([
    [1, first.createdAt],
    [0, second.createdAt],
  ]);
  await t.post();
  expect(await stateOf(people[1])).toEqual([1, second.createdAt]);
});
