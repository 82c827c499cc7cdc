import { type ChangeLog, readWithoutGap } from "@threadline/application";
import {
  type Change,
  isNextAfter,
  isSameLogPosition,
  type LogPosition,
  type ResourceRef,
  resourceName,
} from "@threadline/domain";

export const PAGE = 500;

export interface Listener {
  subject: string;
  /** The names of the only resources that it cares about, if they can be listed. */
  resources?: ReadonlySet<string>;
  /** Called in log order. It may be a change that the listener must not show. */
  offer(change: Change): void;
  /** The tail cannot go on from where it was. */
  lose(): void;
}

const EVERYTHING = "";

/** Reads one workspace's new changes once, and offers each to the listeners that it may concern. */
export class WorkspaceTail {
  /** Every change up to here has been offered. */
  position: LogPosition;
  readonly #log: ChangeLog;
  readonly #workspace: string;
  readonly #listeners = new Map<string, Set<Listener>>();
  readonly #everybody = new Set<Listener>();
  #reading = false;
  #stale = false;

  constructor(log: ChangeLog, workspace: string, head: LogPosition) {
    this.#log = log;
    this.#workspace = workspace;
    this.position = head;
  }

  get isIdle(): boolean {
    return this.#listeners.size === 0;
  }

  add(listener: Listener): void {
    this.#everybody.add(listener);
    for (const topic of topicsOf(listener))
      this.#listeners.set(topic, (this.#listeners.get(topic) ?? new Set()).add(listener));
  }

  remove(listener: Listener): void {
    this.#everybody.delete(listener);
    for (const topic of topicsOf(listener)) {
      const listeners = this.#listeners.get(topic);
      if (listeners?.delete(listener) && listeners.size === 0) this.#listeners.delete(topic);
    }
  }

  /** Reads to the end of the log. A call during a read brings one more read after it. */
  async advance(): Promise<void> {
    this.#stale = true;
    if (this.#reading) return;
    this.#reading = true;
    try {
      while (this.#stale) {
        this.#stale = false;
        const changes = await this.#log.read(this.#workspace, this.position.seq, PAGE);
        const [first] = changes;
        if (first && !isNextAfter(first, this.position)) return this.#restartAt(await this.#log.head(this.#workspace));
        for (const change of changes) this.#publish(change);
        this.#stale ||= changes.length === PAGE;
      }
    } finally {
      this.#reading = false;
    }
  }

  /**
   * Hints may be lost, so this runs every second, with a head that was read after the tail was at `from`. It also
   * notices a log that has gone back, as after a restore.
   */
  async catchUp(from: LogPosition, head: LogPosition): Promise<void> {
    if (isSameLogPosition(head, from)) return;
    if (await readWithoutGap(this.#log, this.#workspace, { from, head, limit: 1 })) await this.advance();
    else this.#restartAt(head);
  }

  #restartAt(position: LogPosition): void {
    for (const listener of [...this.#everybody]) listener.lose();
    this.position = position;
  }

  #publish(change: Change): void {
    for (const listeners of this.#concernedBy(change)) for (const listener of listeners ?? []) listener.offer(change);
    this.position = change;
  }

  #concernedBy(change: Change): (Set<Listener> | undefined)[] {
    const { kind, member, recipient = member, resourceId } = change;
    const ofEverything = this.#listeners.get(EVERYTHING);
    if (recipient !== undefined) return [ofEverything, this.#listeners.get(personal(recipient))];
    if (kind === "access.changed") return [this.#everybody];
    return resourceId === undefined
      ? [ofEverything]
      : [ofEverything, this.#listeners.get(resourceName(change as ResourceRef))];
  }
}

function topicsOf({ subject, resources }: Listener): string[] {
  return resources ? [personal(subject), ...resources] : [EVERYTHING];
}

// No resource's name starts with a colon.
function personal(subject: string): string {
  return `:${subject}`;
}
