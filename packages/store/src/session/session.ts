import type { Client, Comment } from "@threadline/client";
import type { ResourceRef } from "@threadline/domain";
import { countLoader } from "../counts/count-loader.ts";
import { CountStore } from "../counts/count-store.ts";
import { AttachmentStore } from "../files/attachment-store.ts";
import { linkLoader } from "../files/link-loader.ts";
import { Uploads } from "../files/uploads.ts";
import { InboxStore } from "../inbox/inbox-store.ts";
import { HistoryStore } from "../timeline/history-store.ts";
import { ThreadStore } from "../timeline/thread-store.ts";
import { type TimelineOptions, TimelineStore } from "../timeline/timeline-store.ts";
import type { DraftPlace } from "../writing/draft.ts";
import { DraftStore } from "../writing/draft-store.ts";
import { Drafts } from "../writing/drafts.ts";
import { Outbox } from "../writing/outbox.ts";
import { browserPlatform } from "./browser-platform.ts";
import { Connection, type PresenceMode } from "./connection.ts";
import { People } from "./people.ts";
import type { Platform } from "./platform.ts";
import type { Services } from "./services.ts";
import type { Me, TokenOptions } from "./tokens.ts";

export interface SessionOptions extends TokenOptions {
  /** The default is the browser's, if there is one. */
  platform?: Platform | undefined;
  presence?: PresenceMode | undefined;
}

/** One user's session. It makes the other stores, which share its stream, its drafts and its outbox. */
export class Session extends Connection {
  readonly people: People = new People(() => this.client);
  readonly uploads: Uploads = new Uploads(this);
  readonly drafts: Drafts = new Drafts(this, this.uploads);
  readonly outbox: Outbox = new Outbox(this, this.people, this.uploads);
  readonly #count = countLoader((): Client => this.client);
  readonly #link = linkLoader(this);
  readonly #services: Services = {
    connection: this,
    people: this.people,
    drafts: this.drafts,
    outbox: this.outbox,
    uploads: this.uploads,
  };

  timeline(resource: ResourceRef, options: TimelineOptions = {}): TimelineStore {
    return new TimelineStore(this.#services, resource, options);
  }

  thread(id: string): ThreadStore {
    return new ThreadStore(this.#services, id);
  }

  inbox(): InboxStore {
    return new InboxStore(this);
  }

  count(resource: ResourceRef): CountStore {
    return new CountStore(this, resource, this.#count);
  }

  draft(place: DraftPlace): DraftStore {
    return new DraftStore(this.drafts, this.uploads, place);
  }

  attachment(id: string): AttachmentStore {
    return new AttachmentStore(this, id, this.#link);
  }

  history(comment: Comment): HistoryStore {
    return new HistoryStore(this, comment);
  }

  /** Whatever page the user comes back to, what they left unsent goes out. */
  protected override start(signal: AbortSignal): void {
    super.start(signal);
    this.observe(signal, { onUser: () => this.#meetUser() });
    this.uploads.run(signal);
    this.outbox.run(signal);
    this.drafts.run(signal);
  }

  /** No page names the user until they have written on it. */
  #meetUser(): void {
    const { subject, name, picture, agent } = this.getState().me as Me;
    this.people.meet({ members: [{ subject, name, picture, agent }] });
  }
}

export function createSession({ platform, presence, ...options }: SessionOptions): Session {
  const session = new Session(options, platform ?? (globalThis.document ? browserPlatform() : {}));
  session.turnPresence(presence);
  return session;
}
