import type { Repository } from "../../../github/fake/records.ts";
import type { World } from "../../../github/fake/world.ts";

export const ITEMS = 10_000;
export const COMMENTS = 100_000;

const PULLS = ITEMS / 5;
const COMMENTS_EACH = COMMENTS / ITEMS;
const PAGE = 100;
const STEP_MS = 60_000;
const BODY = "A sentence of the kind that people write in an issue. ".repeat(8);

/** The repository, each list's full pages, the empty events, and one request for each pull request's reviews. */
export const FEWEST_REQUESTS = 2 + (ITEMS + PULLS + COMMENTS) / PAGE + PULLS;

/** One item in five is a pull request, with a review and half of its comments on the diff. */
export function seedRepository(world: World): Repository {
  const repository = world.addRepository("acme/large");
  world.webhooks = undefined;
  world.skewMs = -(COMMENTS + 10) * STEP_MS;
  for (let index = 0; index < ITEMS; index++) {
    const isPull = index % (ITEMS / PULLS) === 0;
    const item = world.open(repository, { isPull, body: BODY });
    for (let nth = 0; nth < COMMENTS_EACH; nth++, world.skewMs += STEP_MS)
      world.comment(item, { kind: isPull && nth % 2 ? "review_comment" : "issue_comment", body: BODY });
    if (isPull) world.review(item);
  }
  world.skewMs = 0;
  return repository;
}
