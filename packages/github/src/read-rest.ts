import type { Reading } from "@threadline/application";
import { type Claim, itemKey, type Stamp } from "@threadline/domain";
import { ClaimCollector, updateTimeOf } from "./claim-collector.ts";
import { id, integer, type Json, nullable, object, required, text, time } from "./json.ts";

/** A comment names its item only in a URL. */
export function itemNumberOf(comment: unknown): number | undefined {
  const { issue_url, pull_request_url } = object(comment) ?? {};
  return id(Number(/\/(?:issues|pulls)\/(\d+)$/.exec(text(issue_url ?? pull_request_url) ?? "")?.[1]));
}

/**
 * Reads what the poller logs: one object from REST, with the response's Date and the repository's id around it.
 * The objects go through the same collector as a webhook's.
 */
export function readRest(kind: string, payload: Json, seq: number): Reading {
  const date = required(integer(payload.date), "date");
  const part = (name: string): Json => required(object(payload[name]), name);
  const collector = (about?: Json): ClaimCollector =>
    new ClaimCollector({ read: seq, happenedAt: updateTimeOf(about), shownAt: date });
  const stamp: Stamp = [date, seq];

  if (kind === "user") {
    const claims = collector();
    const about = {
      table: "actors",
      id: String(required(claims.actor(part("user")) ?? undefined, "user.id")),
    } as const;
    return {
      about,
      claims: [...claims.claims, { ...about, stamp, fields: { name: nullable(text, part("user").name) } }],
    };
  }

  const repositoryId = required(id(part("repository").id), "repository.id");
  const item = (number: number | undefined): string =>
    itemKey({ repositoryId, number: required(number, "item number") });
  const sighted = (claims: ClaimCollector, table: "items" | "comments", key: string): Reading => ({
    repositoryId,
    about: { table, id: key },
    claims: [...claims.claims, { table, id: key, fields: { sighted: stamp } }],
  });

  switch (kind) {
    case "repository": {
      const claims = collector();
      claims.repository(part("repository"));
      return { repositoryId, about: { table: "repositories", id: String(repositoryId) }, claims: claims.claims };
    }
    case "issue":
    case "pull": {
      const shape = kind === "pull" ? "pull_request" : "issue";
      const claims = collector(part(shape));
      claims.activityIn(repositoryId);
      return sighted(claims, "items", claims.item(repositoryId, part(shape), shape));
    }
    case "issue_comment":
    case "review_comment": {
      const claims = collector(part("comment"));
      claims.activityIn(repositoryId);
      return sighted(claims, "comments", claims.comment(kind, item(itemNumberOf(payload.comment)), part("comment")));
    }
    case "review": {
      const claims = collector(part("review"));
      claims.activityIn(repositoryId);
      claims.review(item(id(part("pull_request").number)), part("review"), date);
      // A pending review is its author's private draft. It claims nothing, and so stays out of the log.
      const about = claims.claims.find(({ table }) => table === "comments");
      return { repositoryId, about, claims: claims.claims };
    }
    case "push": {
      const event = part("event");
      const claims = new ClaimCollector({
        read: seq,
        happenedAt: time(event.created_at),
        shownAt: time(event.created_at),
      });
      claims.activityIn(repositoryId);
      claims.push(repositoryId, required(object(event.payload), "event.payload"), event.actor);
      const push = claims.claims.find(({ table }) => table === "pushes");
      // By the event's id: the same commits can be pushed to a ref twice, and would then be news to each other for ever.
      return {
        repositoryId,
        about: push && { table: "pushes", id: text(event.id)?.slice(0, 100) ?? push.id },
        claims: claims.claims,
      };
    }
    default:
      return { repositoryId, ...readProbe(payload, item(id(part("issue").number)), collector(), stamp) };
  }
}

function readProbe(
  payload: Json,
  item: string,
  claims: ClaimCollector,
  stamp: Stamp,
): Pick<Reading, "about" | "claims"> {
  const comment = text(payload.commentKey);
  const about = comment ? ({ table: "comments", id: comment } as const) : ({ table: "items", id: item } as const);
  if (payload.outcome === "missing") return { about, claims: [{ ...about, fields: { missed: stamp } } as Claim] };
  if (payload.outcome === "deleted") claims.deletion(about.table, about.id);
  else {
    const changes = required(object(payload.changes), "changes");
    const repositoryId = claims.repository(required(object(changes.new_repository), "changes.new_repository"));
    claims.transfer(item, claims.item(repositoryId, required(object(changes.new_issue), "changes.new_issue"), "issue"));
  }
  return { about, claims: claims.claims };
}
