import * as useCases from "@threadline/application";
import { type Caller, ResourceAccessPolicy, ThreadlineError } from "@threadline/domain";
import { NOON, secondsAfterNoon } from "../../support/fixtures.ts";
import { contextOver, nthId } from "../../support/use-cases.ts";
import type { Step } from "./steps.ts";

export type Team = ReturnType<typeof teamOn>;

/** The people of one workspace, who take random steps. Steps that are taken one at a time make the same ids anywhere. */
export function teamOn(stores: useCases.Stores, workspace: string) {
  let now = NOON;
  const servers = [0, 1].map(() => contextOver(stores, { now: () => now }));
  const [context] = servers;
  servers[1].ids = context.ids;
  const commentIds: string[] = [];
  const tokens = new Map<string, number>();
  let signIns = 0;

  function caller(subject: string, pattern?: string): Caller {
    const resourcesClaim = pattern === undefined ? undefined : ResourceAccessPolicy.scopeOf([pattern]);
    const role = subject === "bo" || subject === "host" ? "admin" : "member";
    return { workspace, subject, role, resourcesClaim, issuedAt: tokens.get(subject) };
  }

  /** One of the comments posted so far, which may have gone since. */
  const commentId = (n: number) => commentIds[n % commentIds.length] ?? nthId(1e6);

  const actions = {
    ...useCases,

    /** With a token later than any erasure so far. The new name makes it a write that is waited for. */
    async signsIn(server: useCases.Context, by: Caller) {
      const issuedAt = Date.parse(secondsAfterNoon(10 * ++signIns));
      await useCases.recordProfile(server, { ...by, issuedAt, name: `Name ${signIns}` });
      tokens.set(by.subject, issuedAt);
    },

    crowdReacts: (server: useCases.Context, _by: Caller, { id, people }: { id: string; people: number }) =>
      Promise.all(
        Array.from({ length: people }, (_, n) => call(caller(`fan-${n}`), "addReaction", { id, emoji: "👍" }, server)),
      ),
  };

  function call(by: Caller, name: string, input: object, server = context) {
    return actions[name](server, by, structuredClone(input)).catch((error: unknown) => {
      if (error instanceof ThreadlineError && error.code !== "UNAVAILABLE") return { refused: error.message };
      throw error;
    });
  }

  async function take({ name, input, by, seconds }: Step, server = 0) {
    now = secondsAfterNoon(seconds);
    const ids = ["id", "parentId", "threadId", "commentId"]
      .filter((field) => input[field] !== undefined)
      .map((field) => [field, commentId(input[field] as number)]);
    const answer = await call(caller(by), name, { ...input, ...Object.fromEntries(ids) }, servers[server]);
    if (name === "createComment" && answer.id) commentIds.push(answer.id);
    return answer;
  }

  return {
    stores,
    workspace,
    context,
    caller,
    commentId,
    call,
    take,
    /** All of a list in one page. */
    read: (by: Caller, name: string, query = {}) => call(by, name, { ...query, limit: 1_000 }),
  };
}
