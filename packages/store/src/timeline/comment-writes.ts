import type { Comment, ThreadlineError, TimelineEntry } from "@threadline/client";
import { ReactionPolicy } from "@threadline/domain";
import { findMentions } from "@threadline/markdown";
import type { Services } from "../session/services.ts";
import { type Draft, keptFiles, toDraft } from "../writing/draft.ts";
import { submissionOf } from "../writing/submission.ts";
import { hasFiles } from "../writing/unsent.ts";
import { changingComment } from "./entries.ts";
import type { Replica } from "./replica.ts";

interface Pending {
  comment: Comment;
  /** Gives the same if the server's copy shows the write already. */
  apply(held: Comment, subject: string): Comment;
}

/** Writes to comments that exist. Reactions and resolutions show at once, and are taken back if they fail. */
export class CommentWrites {
  readonly #services: Services;
  readonly #replica: Replica;
  readonly #onUpdate: () => void;
  readonly #pending = new Set<Pending>();
  #last: Promise<unknown> = Promise.resolve();

  constructor(services: Services, replica: Replica, onUpdate: () => void) {
    this.#services = services;
    this.#replica = replica;
    this.#onUpdate = onUpdate;
  }

  over(entries: TimelineEntry[], subject: string): TimelineEntry[] {
    return [...this.#pending].reduce(
      (shown, { comment, apply }) => changingComment(shown, comment, (held) => apply(held, subject)),
      entries,
    );
  }

  react(comment: Comment, emoji: string, isOn: boolean): Promise<void> {
    const apply: Pending["apply"] = (held, subject) => {
      if (hasReacted(held, emoji, subject) === isOn) return held;
      if (!isOn) return { ...held, reactions: ReactionPolicy.remove(held.reactions, emoji, subject) };
      const known = held.reactions.find((each) => each.emoji === emoji);
      const added = { emoji, count: (known?.count ?? 0) + 1, subjects: [...(known?.subjects ?? []), subject] };
      const reactions = held.reactions.map((each) => (each === known ? added : each));
      return { ...held, reactions: known ? reactions : [...reactions, added] };
    };
    const send = (): Promise<Comment> =>
      this.#services.connection.client[isOn ? "addReaction" : "removeReaction"]({ id: comment.id, emoji });
    return this.#optimistically({ comment, apply }, send);
  }

  resolve(comment: Comment, isResolved: boolean): Promise<void> {
    const at = new Date().toISOString();
    const apply: Pending["apply"] = (held, subject) => {
      if ((held.resolvedAt !== undefined) === isResolved) return held;
      return { ...held, resolvedBy: isResolved ? subject : undefined, resolvedAt: isResolved ? at : undefined };
    };
    const send = (): Promise<Comment> =>
      this.#services.connection.client[isResolved ? "resolveThread" : "reopenThread"]({ id: comment.id });
    return this.#optimistically({ comment, apply }, send);
  }

  async edit(comment: Comment, written: string | Draft): Promise<{ version: number; unreachable: string[] }> {
    const { connection, people, uploads } = this.#services;
    const draft = toDraft(written);
    // A draft that does not say where it began may be of any earlier version.
    const version = typeof written === "string" ? comment.version : (draft.version ?? 1);
    const place = { ...comment, threadId: comment.parentId ?? comment.id };
    const submission = await submissionOf(people, place, draft, comment);
    const { files = [], dropped = [] } = draft;
    const ids = new Set([...keptFiles(comment, draft).map(({ id }) => id), ...(await uploads.idsOf(files))]);
    const attachments = files.length + dropped.length > 0 ? [...ids] : undefined;
    const show = this.#replica.expectAnswer();
    const { unreachable = [], ...edited } = await connection.client
      .editComment({ id: comment.id, version, attachments, ...submission })
      .catch((error: ThreadlineError) => {
        const current = error.data?.comment as Comment | undefined;
        // If it has this very text, an earlier try was saved and only its answer was lost.
        const isSaved = current?.body === submission.body && (!attachments || hasFiles(current, attachments));
        if (isSaved) return { ...current, unreachable: [] };
        if (current) show(current);
        uploads.noteRefusal(files, error);
        throw error;
      });
    uploads.forget(files);
    await people.lookUp([...(edited.mentions ?? []), ...unreachable]);
    show(edited);
    // A list may have people whom the text does not name.
    return { version: edited.version, unreachable: findMentions(edited.body, new Set(unreachable)) };
  }

  async delete(comment: Comment): Promise<void> {
    await this.#services.connection.client.deleteComment({ id: comment.id });
    this.#replica.remove(comment);
  }

  /** One after another, so that a reaction which is given and taken back ends up taken back. */
  #optimistically(pending: Pending, send: () => Promise<Comment>): Promise<void> {
    this.#pending.add(pending);
    this.#onUpdate();
    const done = this.#last
      .then(async () => {
        const show = this.#replica.expectAnswer();
        show(await send());
      })
      .finally(() => {
        this.#pending.delete(pending);
        this.#onUpdate();
      });
    this.#last = done.catch(() => {});
    return done;
  }
}

export function hasReacted({ reactions }: Comment, emoji: string, subject: string): boolean {
  return reactions.some((each) => each.emoji === emoji && each.subjects.includes(subject));
}
