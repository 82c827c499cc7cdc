import { type Anchor, type ResourceRef, resourceName } from "@threadline/domain";
import type { Uploads } from "../files/uploads.ts";
import type { Connection } from "../session/connection.ts";
import { SignedOut } from "../session/tokens.ts";
import { UserStorage } from "../session/user-storage.ts";
import { Store } from "../store.ts";
import { type Draft, type DraftPlace, EMPTY_DRAFT, isEmpty } from "./draft.ts";
import { topicOf } from "./topic.ts";

const DRAFT_NAME = /^(comment|reply|edit) /;
const FINISHED = "finished drafts";
const FINISHED_KEPT = 50;

interface Kept extends Draft {
  /** So that it can be offered there if its thread is deleted. */
  place?: DraftPlace;
  /** Differs each time that it is written. */
  stamp?: number;
}

/**
 * A user's drafts. Each tab keeps its own, so that another cannot overwrite them. The latest are kept for all tabs
 * too, so that they are there after this one has closed.
 */
export class Drafts extends Store<{ drafts: ReadonlyMap<string, Kept> }> {
  readonly #connection: Connection;
  readonly #uploads: Uploads;
  /** The names of those that were written in this tab. */
  readonly #written = new Set<string>();
  /** The drafts as this tab found them. */
  #found = new Map<string, Kept>();
  #storages?: { shared: UserStorage; own: UserStorage };

  constructor(connection: Connection, uploads: Uploads) {
    super({ drafts: new Map() });
    this.#connection = connection;
    this.#uploads = uploads;
  }

  get(place: DraftPlace): Draft | undefined {
    if (this.#connection.getState().error instanceof SignedOut) return undefined;
    const kept = this.getState().drafts.get(nameOf(place));
    return kept && fieldsOf(kept);
  }

  set(place: DraftPlace, draft: Draft): void {
    const { files } = this.get(place) ?? {};
    if (files) this.#uploads.release(files.filter(({ key }) => !draft.files?.some((each) => each.key === key)));
    this.#replace(place, draft);
  }

  /** If this tab went on with another's draft, that tab drops it too, or it might be posted twice. */
  finish(place: DraftPlace): void {
    const { text = "", stamp } = this.#found.get(nameOf(place)) ?? {};
    if (stamp && this.get(place)?.text.startsWith(text)) {
      this.#storages?.shared.set(FINISHED, [...this.#finished(), stamp].slice(-FINISHED_KEPT));
    }
    this.set(place, EMPTY_DRAFT);
  }

  /** The places of the replies and edits that are unfinished on a resource. */
  placesOn(resource: ResourceRef): DraftPlace[] {
    return [...this.getState().drafts.values()].flatMap(({ place }) =>
      place && (place.threadId || place.commentId) && resourceName(place) === resourceName(resource) ? place : [],
    );
  }

  /** The anchors of the new threads that are unfinished on a resource, but for those that would have metadata. */
  anchorsOn({ resourceType, resourceId }: ResourceRef): Anchor[] {
    return [...this.getState().drafts].flatMap(([name, { place: { anchor } = {} }]) => {
      const place = { resourceType, resourceId, anchor };
      return anchor && nameOf(place) === name && this.get(place) ? anchor : [];
    });
  }

  /** For as long as its session is at work. */
  run(signal: AbortSignal): void {
    const showAgain = (): void => this.update({ drafts: new Map(this.getState().drafts) });
    this.#connection.observe(signal, { onUser: () => this.#restore(), onSignedOut: showAgain, onMissed: showAgain });
    const events = { onReturn: () => this.#dropFinished(), onLeave: () => this.#keepWritten() };
    this.#connection.platform.watchPage?.(signal, events);
  }

  protected override start(signal: AbortSignal): void {
    this.#connection.watch(signal, {});
  }

  #replace(place: DraftPlace, draft: Draft): void {
    const name = nameOf(place);
    const drafts = new Map(this.getState().drafts);
    const before = drafts.get(name);
    if (isEmpty(draft)) drafts.delete(name);
    else drafts.set(name, { ...fieldsOf(draft), place, stamp: Math.random() });
    this.#written.add(name);
    this.#keep(name, drafts.get(name), before);
    this.update({ drafts });
  }

  #restore(): void {
    const { me } = this.#connection.getState();
    if (!me || this.#storages) return;
    const { storage, tabStorage } = this.#connection.platform;
    this.#storages = { shared: new UserStorage(storage, me), own: new UserStorage(tabStorage, me) };
    const kept = [this.#storages.shared, this.#storages.own].flatMap((from) =>
      from.names().flatMap((name) => {
        const draft = DRAFT_NAME.test(name) ? from.get<Kept>(name) : undefined;
        return draft && !isEmpty(draft) ? [[name, draft] as const] : [];
      }),
    );
    for (const name of this.#storages.own.names()) this.#written.add(name);
    const early = this.getState().drafts;
    for (const [name, draft] of early) this.#keep(name, draft);
    this.#found = new Map(kept);
    this.update({ drafts: new Map([...kept, ...early]) });
    this.#dropFinished();
  }

  #finished(): number[] {
    return this.#storages?.shared.get<number[]>(FINISHED) ?? [];
  }

  #dropFinished(): void {
    const finished = this.#finished();
    for (const { place, stamp = 0 } of this.getState().drafts.values()) {
      // Its files are the other tab's to post or delete.
      if (place && finished.includes(stamp)) this.#replace(place, EMPTY_DRAFT);
    }
  }

  #keep(name: string, draft: Kept | undefined, before?: Kept): void {
    const { shared, own } = this.#storages ?? {};
    own?.set(name, draft);
    // If it is another tab's by now, it is not this tab's to remove.
    if (draft || contentOf(shared?.get<Kept>(name)) === contentOf(before)) shared?.set(name, draft);
  }

  #keepWritten(): void {
    this.#dropFinished();
    for (const [name, draft] of this.getState().drafts) if (this.#written.has(name)) this.#keep(name, draft);
  }
}

function fieldsOf({ text, people, version, files, dropped }: Draft): Draft {
  return { text, people, version, files, dropped };
}

function contentOf(draft: Draft | undefined): string {
  return JSON.stringify([draft?.text, draft?.files]);
}

function nameOf(place: DraftPlace): string {
  if (place.commentId) return `edit ${place.commentId}`;
  return place.threadId ? `reply ${place.threadId}` : `comment ${topicOf(place)}${resourceName(place)}`;
}
