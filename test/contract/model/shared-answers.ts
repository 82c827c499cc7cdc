import type { CommentQuery } from "@threadline/application";
import type { Caller } from "@threadline/domain";
import { cachedCommentList, cachedCounts } from "../../../apps/server/src/operations/cached-reads.ts";
import { RUN_1, RUN_2 } from "../../support/fixtures.ts";
import { allPages } from "./answers.ts";
import { SUBJECTS } from "./steps.ts";
import type { Team } from "./team.ts";

const LISTS = [RUN_1, { ...RUN_1, status: "open" }, RUN_2];
const COUNTS = { resourceType: "run", resourceIds: ["1", "2"] };

type Read = (caller: Caller, query: object) => Promise<Record<string, string>>;

/** The reads that the server caches, as each person in turn. A guest comes last, to find the cache full. */
async function answersBy(team: Team, list: Read, count: Read) {
  const answers = [];
  for (const caller of SUBJECTS.map((subject) => team.caller(subject))) {
    const lists = LISTS.map((query) => allPages((page) => list(caller, page), query));
    answers.push(await Promise.all([...lists, count(caller, COUNTS)]));
  }
  return [...answers, await count(team.caller("cy", "run:2"), COUNTS)];
}

export async function cachedAnswers(team: Team) {
  const view = await team.stores.workspaces.view(team.workspace);
  const parsed = ({ json }) => JSON.parse(json.toString());
  return answersBy(
    team,
    (caller, query) => cachedCommentList(team.context, caller, query as CommentQuery, view).then(parsed),
    (caller) => cachedCounts(team.context, caller, COUNTS, view).then(parsed),
  );
}

export function uncachedAnswers(team: Team) {
  return answersBy(
    team,
    (caller, query) => team.call(caller, "listComments", query),
    (caller, query) => team.call(caller, "countComments", query),
  );
}
