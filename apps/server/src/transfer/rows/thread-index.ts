import { hash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { resourceKeyOf } from "@threadline/application";
import { DiskMap } from "./disk-map.ts";
import type { Row } from "./read-row.ts";

const STEPS_PER_TURN = 500;
const CIRCLE = "circle";

/** What is remembered of the row that an id stands for. */
export interface Outline {
  /** Its parent, or any row further up. */
  above: string | null;
  /** `hollow` is deleted, or without an author or a body. `placeholder` is that, with a live reply. */
  state: "live" | "refused" | "hollow" | "placeholder";
  line: number;
  /** Digests, of where it is and of all that it says. */
  resource: string;
  content: string;
}

type Stored = [Outline["above"], Outline["state"], number, string, string];

/** How the rows of a file hang together, whatever their order. */
export class ThreadIndex {
  /** Whether two rows have one id. */
  hasRepeats = false;
  readonly #map: DiskMap<Stored>;

  private constructor(map: DiskMap<Stored>) {
    this.#map = map;
  }

  static async open(rows: number): Promise<ThreadIndex> {
    return new ThreadIndex(await DiskMap.open(rows));
  }

  /** The first row with an id keeps it, unless a later one says that it was deleted. */
  add(row: Row): void {
    const { id, parentId = null } = row.record;
    if (!id) return;
    const isHollow = row.isDeleted || row.lacks.length > 0;
    const state = row.causes.length > 0 ? "refused" : isHollow ? "hollow" : "live";
    this.#map.update(id, (known) => {
      this.hasRepeats ||= known !== undefined;
      return !known || row.isDeleted ? [parentId, state, row.line, resourceDigest(row), contentDigest(row)] : undefined;
    });
  }

  get(id: string): Outline | undefined {
    const stored = this.#map.get(id);
    return stored && { above: stored[0], state: stored[1], line: stored[2], resource: stored[3], content: stored[4] };
  }

  makePlaceholder(id: string): void {
    this.#map.update(id, (known) => known?.with(1, "placeholder") as Stored);
  }

  /**
   * Follows parents up to a top-level row, or to an id that the file does not have. Gives nothing if they go in a
   * circle. Each row on the way is then pointed at the end, so that a long chain is followed only once.
   */
  async topOf(start: string): Promise<{ id: string; outline?: Outline } | undefined> {
    let [id, outline, steps, landmark] = [start, this.get(start), 0, start];
    while (outline?.above) {
      id = outline.above;
      if (id === landmark) id = CIRCLE;
      outline = this.get(id);
      steps += 1;
      // The landmark moves at each power of two, so a circle comes back to it within a few rounds.
      if ((steps & (steps - 1)) === 0) landmark = id;
      if (steps % STEPS_PER_TURN === 0) await setImmediate();
    }
    const end = id;
    for (let [at, left] = [start, steps]; left > 0 && steps > 1 && at !== end; left--) {
      const from = at;
      this.#map.update(from, (known) => {
        at = known?.[0] as string;
        return known?.with(0, end) as Stored;
      });
      if (left % STEPS_PER_TURN === 0) await setImmediate();
    }
    return end === CIRCLE ? undefined : { id: end, outline };
  }

  close(): Promise<void> {
    return this.#map.close();
  }
}

export function resourceDigest({ record: { resourceType, resourceId } }: Row): string {
  return resourceType && resourceId ? shortKey(resourceKeyOf({ resourceType, resourceId })) : "";
}

export function shortKey(resourceKey: string): string {
  return resourceKey.slice(-12);
}

export function contentDigest({ record }: Row): string {
  const { parentId, resourceType, resourceId, author, body, createdAt } = record;
  return hash("sha256", JSON.stringify([parentId, resourceType, resourceId, author, body, createdAt]), "base64").slice(
    0,
    12,
  );
}
