import { type Context, type RoleNow, readPresence, rolesNow, slicesOf } from "@threadline/application";
import type { ResourceRef } from "@threadline/domain";
import { mayRead, type PresenceReader, presenceFrame } from "./presence-reader.ts";

const READERS_AT_ONCE = 250;
// What a reader holds who has lost their access, so that they get the present state if it comes back.
const OUTDATED = Buffer.alloc(0);

/** One resource's presence on this server. It is read and serialized once for all of its readers. */
export class Room {
  /** With the frame that each was last sent. */
  readonly readers = new Map<PresenceReader, Buffer | undefined>();
  /** Those who had an entry at the last reading. */
  subjects: ReadonlySet<string> = new Set();
  /** Of the last reading. Undefined if names or access may have changed since. */
  digest: number | undefined = 0;
  /** Whether a reader may lack the frame, because they are new or were slow. */
  isOwed = false;
  /** If so, `subjects` may lack somebody. */
  isReading = false;
  readonly #context: Context;
  readonly #workspace: string;
  readonly #resource: ResourceRef;
  #frame?: Buffer;
  #isEmpty = true;

  constructor(context: Context, workspace: string, resource: ResourceRef) {
    this.#context = context;
    this.#workspace = workspace;
    this.#resource = resource;
  }

  /** Gives the number of entries read and frames sent. */
  async refresh(digest: number): Promise<number> {
    const hasChanged = digest !== this.digest;
    try {
      this.isOwed = false;
      const sent = await this.#send(hasChanged ? await this.#read() : undefined);
      return sent + (hasChanged ? this.subjects.size : 0);
    } catch (error) {
      this.digest = undefined;
      throw error;
    } finally {
      this.isReading = false;
    }
  }

  async #read(): Promise<RoleNow> {
    this.isReading = true;
    this.digest = 0;
    const { shown, digest, subjects, roleNow } = await readPresence(this.#context, this.#workspace, this.#resource);
    // A change of access that came meanwhile needs another reading.
    if (this.digest !== undefined) this.digest = digest;
    this.subjects = subjects;
    this.#isEmpty = shown.total === 0;
    const frame = presenceFrame(this.#resource, shown);
    if (!this.#frame?.equals(frame)) this.#frame = frame;
    return roleNow;
  }

  async #send(known: RoleNow | undefined): Promise<number> {
    const frame = this.#frame;
    const behind = [...this.readers].filter(([, last]) => (last ? last !== frame : !this.#isEmpty));
    if (!frame || behind.length === 0) return 0;
    const roleNow = known ?? (await rolesNow(this.#context, this.#workspace));
    for await (const slice of slicesOf(behind, READERS_AT_ONCE)) {
      await Promise.all(slice.map(([reader]) => this.#sendTo(reader, frame, roleNow)));
    }
    return behind.length;
  }

  async #sendTo(reader: PresenceReader, frame: Buffer, roleNow: RoleNow): Promise<void> {
    const isAllowed = await mayRead(reader, this.#resource, roleNow);
    if (!this.readers.has(reader) || reader.out.writableEnded) return;
    if (!isAllowed) {
      this.readers.set(reader, this.readers.get(reader) && OUTDATED);
    } else if (reader.out.writableNeedDrain) {
      // Nothing queues for a slow reader. They get the state as it is once they have room.
      this.isOwed = true;
    } else {
      reader.out.write(frame);
      this.readers.set(reader, frame);
    }
  }
}
