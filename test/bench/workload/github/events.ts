import { seededRandom } from "../random.ts";
import type { Json, Shapes } from "./shapes.ts";
import { FIRST_REPOSITORY, thingsOf, timeAt } from "./things.ts";

export const REPOSITORIES = 20;

const OPEN_ITEMS = 1_000;
const SECONDS_APART = 10;
const LABELS = ["bug", "feature", "docs", "performance", "security"];

export interface GitHubEvent {
  deliveryId: string;
  name: string;
  repositoryId: number;
  receivedAt: string;
  payload: Json;
}

interface OpenItem {
  repositoryId: number;
  isPull: boolean;
  snapshot: Json;
  latest?: { name: "issue_comment" | "pull_request_review_comment"; comment: Json };
}

type Happening = [name: string, parts: Json];

/** An organisation's history, the same on every run. An item has about 13 events, among those of 1,000 others. */
export function createHistory(shapes: Shapes) {
  const random = seededRandom(20_240_104);
  const things = thingsOf(shapes, random);
  const open: (OpenItem | undefined)[] = [];
  const made = { events: 0, items: 0, comments: 0, pushes: 0 };
  let second = 0;

  function onItem({ isPull, snapshot }: OpenItem, action: string): Happening {
    return isPull ? ["pull_request", { action, pull_request: snapshot }] : ["issues", { action, issue: snapshot }];
  }

  function onComment({ isPull, snapshot, latest }: OpenItem, action: string): Happening {
    const { name, comment } = latest as NonNullable<OpenItem["latest"]>;
    if (name !== "issue_comment") return [name, { action, comment, pull_request: snapshot }];
    if (!isPull) return [name, { action, comment, issue: snapshot }];
    // Here GitHub shows a pull request in an issue's shape, which lacks some of its fields.
    const { number, html_url, title, body, state, closed_at, labels, user, created_at, updated_at } = snapshot;
    const shared = { number, html_url, title, body, state, closed_at, labels, user, created_at, updated_at };
    return [name, { action, comment, issue: { ...shapes.issue, ...shared, pull_request: { merged_at: null } } }];
  }

  function advance(item: OpenItem, slot: number): Happening {
    const updated_at = timeAt(second);
    const change = (fields: Json) => Object.assign(item, { snapshot: { ...item.snapshot, ...fields } });
    const { isPull, latest } = change({ updated_at });
    const roll = random.fraction();
    if (roll < 0.08) {
      open[slot] = undefined;
      const merge = isPull && { merged: true, merged_at: updated_at };
      return onItem(change({ state: "closed", closed_at: updated_at, ...merge }), "closed");
    }
    if (roll < 0.25) return onItem(change({ labels: [{ name: random.pick(LABELS) }] }), "labeled");
    if (roll < 0.35) return onItem(change({ body: things.text() }), "edited");
    if (latest && roll < 0.45) {
      latest.comment = { ...latest.comment, body: things.text(), updated_at };
      return onComment(item, "edited");
    }
    if (latest && roll < 0.455) {
      item.latest = undefined;
      return onComment({ ...item, latest }, "deleted");
    }
    made.comments++;
    if (isPull && roll < 0.6) {
      const review = things.comment("review", second);
      return ["pull_request_review", { action: "submitted", review, pull_request: item.snapshot }];
    }
    item.latest =
      isPull && roll < 0.85
        ? { name: "pull_request_review_comment", comment: things.comment("reviewComment", second) }
        : { name: "issue_comment", comment: things.comment("comment", second) };
    return onComment(item, "created");
  }

  function happen(slot: number, repositoryId: number): Happening {
    if (random.fraction() < 0.12) {
      made.pushes++;
      return ["push", things.push(repositoryId, second)];
    }
    if (open[slot]) return advance(open[slot], slot);
    const isPull = random.fraction() < 0.6;
    const snapshot = things.item(isPull ? "pull" : "issue", repositoryId, ++made.items, second);
    open[slot] = { repositoryId, isPull, snapshot };
    return onItem(open[slot], "opened");
  }

  function next(): GitHubEvent {
    second = ++made.events * SECONDS_APART;
    const slot = Math.floor(OPEN_ITEMS * random.fraction() ** 2);
    const repositoryId = FIRST_REPOSITORY + (slot % REPOSITORIES);
    const [name, parts] = happen(slot, repositoryId);
    const payload = { repository: things.repository(repositoryId, second), sender: things.user(), ...parts };
    const deliveryId = `${Math.floor(random.fraction() * 2 ** 31).toString(16)}-${String(second).padStart(27, "0")}`;
    return { deliveryId, name, repositoryId, receivedAt: timeAt(second), payload };
  }

  /** `made` counts what has happened so far, deleted comments included. */
  return { next, made };
}

export type History = ReturnType<typeof createHistory>;
