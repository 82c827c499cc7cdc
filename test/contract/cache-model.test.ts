import { type Context, startImport } from "@threadline/application";
import type { Caller } from "@threadline/domain";
import fc from "fast-check";
import { expect, it, vi } from "vitest";
import { handlers } from "../../apps/server/src/operations/handlers.ts";
import { anyPool, persistenceOn } from "../support/databases.ts";
import { newWorkspace, RUN_1, RUN_2 } from "../support/fixtures.ts";
import { runFeed } from "../support/use-cases.ts";
import { anyStep, CROWDED_START, SUBJECTS } from "./model/steps.ts";
import { type Team, teamOn } from "./model/team.ts";

const READS: [string, object][] = [
  ["getTimeline", { ...RUN_1, from: "end", limit: 50 }],
  ["getTimeline", { ...RUN_1, limit: 1 }],
  ["getTimeline", { ...RUN_2, limit: 50 }],
  ["listComments", { ...RUN_1, limit: 2 }],
  ["listNotifications", { limit: 20 }],
  ["listNotifications", { limit: 20, unread: true }],
  ["countComments", { resourceType: "run", resourceIds: ["1", "2", "3"], unread: true }],
  ["countComments", { resourceType: "run", resourceIds: ["1", "2"] }],
];

const IMPORTED = [
  { type: "resource", ...RUN_2, title: "Imported" },
  { type: "member", subject: "cy", name: "Imported", asOf: 0 },
];

// Everybody also has a token that sees one resource, which must share no more than it may.
const readersOf = (team: Team) => SUBJECTS.flatMap((subject) => [team.caller(subject), team.caller(subject, "run:1")]);

function everyRead(team: Team, read: (caller: Caller, name: string, query: object) => Promise<unknown>) {
  const asked = readersOf(team).flatMap((caller) => READS.map(([name, query]) => ({ caller, name, query })));
  return Promise.all(
    asked.map(async ({ caller, name, query }) => ({
      request: [caller.subject, caller.resourcesClaim && "guest", name, query],
      answer: await read(caller, name, query).catch((error) => ({ refused: error.message })),
    })),
  );
}

async function cachedOn(server: Context, team: Team) {
  const view = await server.stores.workspaces.view(team.workspace);
  return everyRead(team, async (caller, name, query) =>
    JSON.parse((await handlers[name](server, caller, query, view)).json),
  );
}

it("answers from two servers' caches as it would without them, whichever server writes", async () => {
  const pool = await anyPool();
  const [one, other] = [0, 1].map(() => persistenceOn(pool, { cacheBytes: 1 << 24 }).stores);
  const turn = fc.record({
    step: anyStep,
    server: fc.nat(1),
    also: fc.constantFrom("feed", "feed", "nothing", "import"),
  });

  await fc.assert(
    fc.asyncProperty(fc.boolean(), fc.array(turn, { minLength: 25, maxLength: 25 }), async (isCrowded, turns) => {
      const team = teamOn(one, newWorkspace(), other);
      for (const step of isCrowded ? CROWDED_START : []) await team.take(step);
      for (const { step, server, also } of turns) {
        await team.take(step, server);
        if (also === "feed") await runFeed(one, team.workspace);
        if (also === "import") {
          const importer = await startImport(team.servers[server], team.caller("host"), false);
          await importer.add(IMPORTED.map((record, line) => ({ line, record })));
        }
        const uncached = await everyRead(team, (caller, name, query) => team.call(caller, name, query));
        for (const each of team.servers) expect(await cachedOn(each, team)).toEqual(uncached);
      }

      const queries = vi.spyOn(pool, "connect");
      await cachedOn(team.context, team);
      expect(queries).toHaveBeenCalledTimes(1);
      queries.mockRestore();
    }),
    { numRuns: 8, endOnFailure: true },
  );
}, 180_000);
