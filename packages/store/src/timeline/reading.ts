import type { Comment, Output, StreamedChange } from "@threadline/client";
import type { FollowState, ResourceRef } from "@threadline/domain";
import { unlessNotFound } from "../failures.ts";
import type { Connection } from "../session/connection.ts";
import { Turns } from "../turns.ts";
import { sameOr } from "./window.ts";

const IDS_PER_REQUEST = 200;
const OLDEST_COMMENTS = 100;

export type Unread = Output<"getReading">["unread"][number];

/** What the user has yet to see on one resource. A comment is read once it is seen, and never for being old. */
export class Reading {
  /** In the order in which a timeline shows them. */
  unread: Unread[] = [];
  /** False on a first visit, when everything is new and saying so would not help. */
  hasMarker = false;
  follow?: FollowState;
  readonly turns = new Turns((error) => this.#connection.retryLater(error));
  readonly #connection: Connection;
  readonly #resource: ResourceRef;
  readonly #onUpdate: () => void;
  /** The time of each comment that has been seen. */
  readonly #seen = new Map<string, string>();
  /** Those of them that were unread, until the server has been told. */
  readonly #untold = new Map<string, Unread>();
  readonly #told = new Set<string>();
  /** If the server left some out, nothing is known of those after this. */
  #listedUpTo?: string;
  #markerAt = "";
  #isLoaded = false;
  readonly #isPartial: boolean;
  /** Without a marker the server lists few of the unread, so a view of a part asks for these before it sets one. */
  #oldest?: Comment[];

  constructor(connection: Connection, resource: ResourceRef, isPartial: boolean, onUpdate: () => void) {
    this.#isPartial = isPartial;
    this.#connection = connection;
    this.#resource = resource;
    this.#onUpdate = onUpdate;
  }

  load(): Promise<void> {
    return this.turns.run("load", async () => {
      const found = await this.#connection.whileSignedIn(() => this.#connection.client.getReading(this.#resource));
      this.#isLoaded = true;
      this.#oldest = undefined;
      this.hasMarker = found.hasMarker;
      this.follow = found.follow;
      this.#listedUpTo = found.hasMore ? found.unread.findLast(({ isMention }) => !isMention)?.createdAt : undefined;
      this.#set(found.unread);
    });
  }

  /** `threadCreatedAt` is known if the comment's thread is loaded. */
  onChange(change: StreamedChange, threadCreatedAt: string | undefined): void {
    const { kind, commentId = "", comment } = change;
    if (kind === "comment.created" && comment && comment.author !== this.#connection.getState().me?.subject) {
      const { id, parentId: threadId = id, createdAt } = comment;
      const added = {
        id,
        threadId,
        createdAt,
        threadCreatedAt: comment.parentId ? (threadCreatedAt ?? "") : createdAt,
      };
      void this.turns.run(change, () => this.#add(added));
    } else if (kind === "comment.deleted") {
      this.#seen.delete(commentId);
      void this.turns.run(change, () => this.#set(this.unread.filter(({ id }) => id !== commentId)));
    } else if (kind === "notification.created" && change.notificationKind === "comment_mention") {
      // An edit may have added the mention since the comment was seen.
      this.#seen.delete(commentId);
      void this.turns.run(change, () => void this.#told.delete(commentId));
      void this.load();
    } else if (/^(follow\.|resource\.(purged|imported))/.test(kind) || this.#mayBeReadElsewhere(kind)) {
      void this.load();
    }
  }

  see(comments: Pick<Comment, "id" | "createdAt">[]): void {
    const fresh = comments.filter(({ id }) => !this.#seen.has(id));
    if (fresh.length === 0) return;
    for (const { id, createdAt } of fresh) this.#seen.set(id, createdAt);
    this.#set(this.unread);
  }

  /** All that is unread, mentions too. */
  async markAll(): Promise<void> {
    this.see(this.unread);
    await this.#connection.client.markResourceRead(this.#resource);
    await this.load();
  }

  #mayBeReadElsewhere(kind: string): boolean {
    return this.unread.length > 0 && (kind === "resource.read" || kind === "inbox.changed");
  }

  #add(added: Unread): void {
    if (!this.unread.some(({ id }) => id === added.id)) this.#set([...this.unread, added]);
  }

  #set(unread: Unread[]): void {
    for (const each of unread) {
      // One that is still unread after the server was told has been marked so by the user.
      if (this.#seen.has(each.id) && !this.#told.has(each.id)) this.#untold.set(each.id, each);
    }
    const placeOf = (each: Unread): string => each.threadCreatedAt + each.threadId + each.createdAt;
    const left = unread.filter(({ id }) => !this.#seen.has(id)).sort((a, b) => (placeOf(a) < placeOf(b) ? -1 : 1));
    this.unread = sameOr(this.unread, left);
    this.#onUpdate();
    // Until it is known what is unread, the marker could pass what is not shown.
    if (this.#isLoaded && this.#seen.size > 0) void this.turns.run("tell", () => this.#tell());
  }

  /** The marker covers what it passes, but for mentions. Whatever else was seen is named. */
  async #tell(): Promise<void> {
    const { client } = this.#connection;
    if (this.#isPartial && !this.hasMarker) this.#oldest ??= await this.#listOldest();
    const [commentId, createdAt = ""] = this.#furthestForMarker() ?? [];
    const isMoving = commentId !== undefined && createdAt > this.#markerAt;
    if (isMoving) {
      // The comment may have just been deleted, and then the one before it is tried the next time.
      const marking = client.markResourceRead({ ...this.#resource, commentId }).then(() => true);
      if (await marking.catch(unlessNotFound)) this.#markerAt = createdAt;
      else this.#seen.delete(commentId);
    }
    const untold = [...this.#untold.values()];
    const ids = untold.filter((each) => each.isMention || each.createdAt > this.#markerAt).map(({ id }) => id);
    for (let start = 0; start < ids.length; start += IDS_PER_REQUEST) {
      await client.readNotifications({ commentIds: ids.slice(start, start + IDS_PER_REQUEST) });
    }
    for (const { id } of untold) {
      this.#untold.delete(id);
      this.#told.add(id);
    }
    if (isMoving && this.#listedUpTo && this.#markerAt >= this.#listedUpTo) void this.load();
  }

  async #listOldest(): Promise<Comment[]> {
    const { comments, nextCursor } = await this.#connection.client.listComments({
      ...this.#resource,
      limit: OLDEST_COMMENTS,
    });
    if (nextCursor) this.#listedUpTo = comments.at(-1)?.createdAt;
    return comments.filter(({ author }) => author !== this.#connection.getState().me?.subject);
  }

  /** The newest comment that has been seen, with nothing unseen before it. A mention stays unread without the marker. */
  #furthestForMarker(): [id: string, createdAt: string] | undefined {
    const unseen = [
      ...this.unread.filter(({ isMention }) => !isMention),
      ...(this.#oldest ?? []).filter(({ id }) => !this.#seen.has(id)),
    ];
    const [unseenFrom] = unseen.map(({ createdAt }) => createdAt).sort();
    return [...this.#seen]
      .filter(([, at]) => !(unseenFrom && at >= unseenFrom) && !(this.#listedUpTo && at > this.#listedUpTo))
      .sort(([, a], [, b]) => (a < b ? -1 : 1))
      .at(-1);
  }
}
