import { type ChangeLog, readWithoutGap } from "@threadline/application";
import { type Change, isNextAfter, isSameLogPosition, type LogPosition, resourceName } from "@threadline/domain";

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
    for (const topic of topicsOf(listener))
      this.#listeners.set(topic, (this.#listeners.get(topic) ?? new Set()).add(listener));
  }

  remove(listener: Listener): void {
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

  /** Hints may be lost, so this runs every second. It also notices a log that has gone back, as after a restore. */
  async poll(): Promise<void> {
    const from = this.position;
    const head = await this.#log.head(this.#workspace);
    if (isSameLogPosition(head, from)) return;
    if (await readWithoutGap(this.#log, this.#workspace, { from, head, limit: 1 })) await this.advance();
    else this.#restartAt(head);
  }

  #restartAt(position: LogPosition): void {
    for (const listener of new Set([...this.#listeners.values()].flatMap((set) => [...set]))) listener.lose();
    this.position = position;
  }

  #publish(change: Change): void {
    const { member, recipient = member, resourceType, resourceId } = change;
    const resource = resourceType && resourceId ? resourceName({ resourceType, resourceId }) : undefined;
    for (const topic of [EVERYTHING, recipient === undefined ? resource : personal(recipient)]) {
      if (topic !== undefined) for (const listener of this.#listeners.get(topic) ?? []) listener.offer(change);
    }
    this.position = change;
  }
}

function topicsOf({ subject, resources }: Listener): string[] {
  return resources ? [personal(subject), ...resources] : [EVERYTHING];
}

// No resource's name starts with a colon.
function personal(subject: string): string {
  return `:${subject}`;
}
