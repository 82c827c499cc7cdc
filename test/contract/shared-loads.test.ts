import { inMemory } from "@threadline/persistence-memory";
import { expect, it, vi } from "vitest";
import { anyPool, persistenceOn } from "../support/databases.ts";
import { RUN_1 } from "../support/fixtures.ts";
import { post, serverOver } from "../support/post.ts";
import { as } from "../support/use-cases.ts";

it("loads the rules for a batch of writes on private comments together, and not one write after another", async () => {
  const { stores } = inMemory();
  const { load } = stores.tables;
  let inFlight = 0;
  let roundTrips = 0;
  vi.spyOn(stores.tables, "load").mockImplementation(async (...asked) => {
    if (inFlight++ === 0) roundTrips++;
    await new Promise(setImmediate);
    inFlight--;
    return load(...asked);
  });
  const context = serverOver(stores);
  const people = Array.from({ length: 20 }, (_, n) => `person${n}`);
  const grants = [...people, "bo"].map((subject) => ({ subject, role: "member" }));
  await as(context, { workspace: "w", subject: "host" }).setAccess({ resources: [{ ...RUN_1, grants }] });
  const { id } = await post(context, "w");

  roundTrips = 0;
  const react = (subject: string) =>
    as(context, { workspace: "w", subject, role: "member" }).addReaction({ id, emoji: "👍" });
  await Promise.all(people.map(react));
  expect(roundTrips).toBeLessThan(10);
});

it("posts, mentions and reacts without asking what has changed, and obeys rules that the cache has not seen", async () => {
  const { stores } = persistenceOn(await anyPool());
  const view = vi.spyOn(stores.workspaces, "view");
  const context = serverOver(stores);
  const [host, bo] = [{ subject: "host" }, { subject: "bo", role: "member" as const }].map((caller) =>
    as(context, { workspace: "w", ...caller }),
  );
  await host.syncMembers({ members: [{ subject: "ana", name: "Ana" }] });

  const { id, mentions } = await bo.createComment({ ...RUN_1, body: "Hello @ana" });
  expect(mentions).toEqual(["ana"]);
  await bo.addReaction({ id, emoji: "👍" });
  await host.setAccess({ resources: [{ ...RUN_1, grants: [{ subject: "ana", role: "member" }] }] });
  await expect(bo.createComment({ ...RUN_1, body: "Hello" })).rejects.toMatchObject({ code: "NOT_FOUND" });
  expect(view).not.toHaveBeenCalled();
});
