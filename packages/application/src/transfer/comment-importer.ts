import { type Comment, CommentThreadPolicy, ErasurePolicy, invalidField, isSameResource } from "@threadline/domain";
import type { ImportTally } from "./import-tally.ts";
import type { ImportTarget, KnownComment, Line, Records } from "./records.ts";

export type IsErased = (subject: string, writtenAt: string) => boolean;

/** Sorts an import's comments into new, known, refused and too early, and writes the new ones. */
export class CommentImporter {
  readonly #tenant: string;
  readonly #target: ImportTarget;
  readonly #tally: ImportTally;
  readonly #isErased: IsErased;
  readonly #placeholders: string[] = [];
  /** The next batch is checked while this one is written. */
  #inFlight = { comments: [] as KnownComment[], written: Promise.resolve() };

  constructor(tenant: string, target: ImportTarget, tally: ImportTally, isErased: IsErased) {
    this.#tenant = tenant;
    this.#target = target;
    this.#tally = tally;
    this.#isErased = isErased;
  }

  /** Returns the replies whose parents have not come yet, unless it is their last chance. */
  async add(lines: Line<"comment">[], isLastChance: boolean): Promise<Line[]> {
    const ids = new Set(lines.flatMap(({ record }) => [record.id, record.parentId ?? record.id]));
    const found = [...(await this.#target.findComments([...ids])), ...this.#inFlight.comments];
    const known = new Map(found.map((comment) => [comment.id, comment]));
    const accepted: Records["comment"][] = [];
    const waiting: Line[] = [];

    for (const { line, record } of lines) {
      const existing = known.get(record.id);
      const parent = known.get(record.parentId ?? "");
      const isByErased = this.#isErased(record.author, record.createdAt);
      if (existing && !isSame(existing, record) && !isByErased) {
        this.#tally.refuse(line, "id is already another comment's.");
      } else if (existing || (record.parentId && isByErased)) {
        this.#tally.count("comment", 0, 1);
      } else if (record.parentId && !parent && !isLastChance) {
        waiting.push({ line, record });
      } else if (!record.parentId || this.#tally.passes(line, () => this.#assertReplyable(parent, record))) {
        if (isByErased) this.#placeholders.push(record.id);
        accepted.push(this.#withoutErased(record));
        known.set(record.id, record);
      }
    }
    if (accepted.length > 0) await this.#write(accepted);
    return waiting;
  }

  /** Resolves once all that was accepted is stored. */
  written(): Promise<void> {
    return this.#inFlight.written;
  }

  /** An erased person's thread stays only if somebody else's reply has come for it. */
  async finish(): Promise<void> {
    await this.written();
    const dropped = await this.#target.dropChildless(this.#placeholders);
    this.#tally.count("comment", -dropped, dropped);
  }

  #assertReplyable(parent: KnownComment | undefined, reply: Records["comment"]): void {
    // The parent may be a reply further on, which is waiting too.
    if (!parent) throw invalidField("parentId", "names no top-level comment, in the file or in the workspace");
    const tenant = this.#tenant;
    CommentThreadPolicy.assertReplyable({ tenant, ...parent } as Comment, { tenant, ...reply });
  }

  #withoutErased(record: Records["comment"]): Records["comment"] {
    const isErased = (subject: string): boolean => this.#isErased(subject, record.createdAt);
    const comment = ErasurePolicy.without({ tenant: this.#tenant, ...record }, isErased);
    return Object.assign(comment, { seq: record.seq, revisions: comment.erased ? undefined : record.revisions });
  }

  async #write(comments: Records["comment"][]): Promise<void> {
    const earlier = this.written();
    this.#inFlight = { comments, written: this.#target.addComments(comments) };
    // A failure is met by the next call that waits for it.
    this.#inFlight.written.catch(() => {});
    this.#tally.count("comment", comments.length, 0);
    await earlier;
  }
}

function isSame(a: KnownComment, b: KnownComment): boolean {
  const mayBeOneText = a.version !== b.version || a.body === b.body;
  return isSameResource(a, b) && a.author === b.author && a.createdAt === b.createdAt && mayBeOneText;
}
