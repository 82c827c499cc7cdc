import { NOBODY } from "../lifecycle/erasure-policy.ts";
import type { CommentEvent, FollowState, NewNotification, NotificationKind } from "./notification.ts";

/** One person's tie to a thread or a resource, from a place in the log on. */
export interface Tie {
  subject: string;
  /** "joined" is the tie of those who wrote in a thread or were mentioned in it. */
  state: FollowState | "joined";
  since: number;
}

export interface Ties {
  resource: readonly Tie[];
  thread: readonly Tie[];
}

export const NotificationPolicy = {
  /** At most one for each person, and none for the actor. */
  notificationsFor(event: CommentEvent, ties: Ties): NewNotification[] {
    const kinds = new Map<string, NotificationKind>();
    if (!event.isEdit) {
      const kind = event.parentId ? "comment_reply" : "comment_created";
      for (const subject of followers(ties, event.seq)) kinds.set(subject, kind);
    }
    for (const subject of event.mentioned) kinds.set(subject, "comment_mention");
    kinds.delete(event.actor);
    kinds.delete(NOBODY);
    return [...kinds].map(([recipient, kind]) => ({ recipient, kind, event }));
  },
};

function followers({ resource, thread }: Ties, seq: number): string[] {
  // Weakest first: a choice beats having joined in, and a choice about the thread beats one about its resource.
  const ranked = [
    ...thread.filter((tie) => tie.state === "joined"),
    ...resource,
    ...thread.filter((tie) => tie.state !== "joined"),
  ];
  // A tie made after the comment does not count, so a feed that lags gives what a prompt one would.
  const states = new Map(ranked.filter((tie) => tie.since < seq).map((tie) => [tie.subject, tie.state]));
  return [...states]
    .filter(([, state]) => state !== "muted")
    .map(([subject]) => subject)
    .sort();
}
