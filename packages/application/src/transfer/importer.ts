import {
  assertImportable,
  assertWebUrl,
  type Caller,
  type Comment,
  CommentThreadPolicy,
  ErasurePolicy,
  isSameResource,
  type ResourceRef,
  StandingPolicy,
  ThreadlineError,
} from "@threadline/domain";
import type { Standing } from "../lifecycle/lifecycle-store.ts";
import type { Context } from "../ports.ts";
import { importGitHubEvents, importMirrorState } from "./import-github.ts";
import type { ImportTarget, KnownComment, Records, RecordType, TransferRecord } from "./records.ts";

const REFUSALS_LISTED = 1_000;

export interface Line<Type extends RecordType = RecordType> {
  line: number;
  record: TransferRecord<Type>;
}

export interface ImportReport {
  dryRun: boolean;
  imported: Partial<Record<RecordType, number>>;
  /** There already, or erased. */
  skipped: number;
  refused: number;
  refusals: { line: number; message: string }[];
}

/** Takes a file's records a batch at a time. One that is refused stops no other. */
export class Importer {
  readonly report: ImportReport;
  readonly #context: Context;
  readonly #caller: Caller;
  readonly #target: ImportTarget;
  readonly #standing: Standing;
  /** The times of the erasures that the file itself records. */
  readonly #erasures = new Set<string | undefined>();
  readonly #placeholders: string[] = [];
  /** The next batch is checked while this one is written. */
  #inFlight = { comments: [] as KnownComment[], written: Promise.resolve() };

  private constructor(context: Context, caller: Caller, target: ImportTarget, standing: Standing, dryRun: boolean) {
    this.report = { dryRun, imported: {}, skipped: 0, refused: 0, refusals: [] };
    this.#context = context;
    this.#caller = caller;
    this.#target = target;
    this.#standing = standing;
  }

  static async start(context: Context, caller: Caller, dryRun: boolean, header?: Records["header"]): Promise<Importer> {
    const standing = await context.stores.lifecycle.standing(caller.workspace);
    const target = await context.transfer.startImport(caller.workspace, {
      dryRun,
      head: header?.head,
      actor: caller.subject,
    });
    return new Importer(context, caller, target, standing, dryRun);
  }

  refuse(line: number, message: string): void {
    if (this.report.refused++ < REFUSALS_LISTED) this.report.refusals.push({ line, message });
  }

  /** Takes lines of one type. Returns the replies whose parents have not come yet, unless it is their last chance. */
  async add(lines: Line[], isLastChance = false): Promise<Line[]> {
    const valid = lines.filter((line) => this.#passes(line, () => this.#check(line.record)));
    const type = valid[0]?.record.type;
    if (type === "comment") return this.#addComments(valid as Line<"comment">[], isLastChance);
    await this.#inFlight.written;
    const records = valid.map(({ record }) => record);
    if (type === "githubMirror") await this.#restoreMirror(records[0] as TransferRecord<"githubMirror">);
    else if (type) this.#count(type, await this.#addOthers(type, records), records.length);
    return [];
  }

  async finish(): Promise<ImportReport> {
    await this.#inFlight.written;
    const dropped = await this.#target.dropChildless(this.#placeholders);
    if (this.report.imported.comment) this.report.imported.comment -= dropped;
    this.report.skipped += dropped;
    this.report.refusals.sort((a, b) => a.line - b.line);
    return this.report;
  }

  async close(): Promise<void> {
    await this.#inFlight.written.catch(() => {});
    await this.#target.close();
  }

  #check(record: TransferRecord): void {
    if ("resourceType" in record)
      CommentThreadPolicy.assertValidTarget(record as ResourceRef, this.#context.resourceTypes);
    if (record.type === "member") assertWebUrl("picture", record.picture);
    if (record.type === "resource") assertWebUrl("url", record.url);
    if (record.type === "bar") this.#erasures.add(record.erasedAt);
    if (record.type === "comment") Object.assign(record, assertImportable(record, this.#context.clock.now()));
  }

  async #addComments(lines: Line<"comment">[], isLastChance: boolean): Promise<Line[]> {
    const { workspace: tenant } = this.#caller;
    const ids = new Set(lines.flatMap(({ record }) => [record.id, record.parentId ?? record.id]));
    const found = [...(await this.#target.findComments([...ids])), ...this.#inFlight.comments];
    const known = new Map(found.map((comment) => [comment.id, comment]));
    const accepted: Records["comment"][] = [];
    const waiting: Line[] = [];

    for (const line of lines) {
      const { record } = line;
      const parent = record.parentId === undefined ? undefined : known.get(record.parentId);
      const isErased = (subject: string): boolean => this.#isErased(subject, record.createdAt);
      const existing = known.get(record.id);
      if (existing && !isSame(existing, record) && !isErased(record.author))
        this.refuse(line.line, "id is already another comment's.");
      else if (existing || (record.parentId && isErased(record.author))) this.report.skipped += 1;
      else if (record.parentId && !parent && !isLastChance) waiting.push(line);
      else if (
        !record.parentId ||
        this.#passes(line, () =>
          CommentThreadPolicy.assertReplyable(parent && ({ ...parent, tenant } as Comment), { ...record, tenant }),
        )
      ) {
        const comment = ErasurePolicy.without({ ...record, tenant }, isErased);
        if (isErased(record.author)) this.#placeholders.push(record.id);
        accepted.push({ ...comment, seq: record.seq, revisions: comment.erased ? undefined : record.revisions });
        known.set(record.id, record);
      }
    }
    if (accepted.length > 0) await this.#write(accepted);
    return waiting;
  }

  async #write(comments: Records["comment"][]): Promise<void> {
    const earlier = this.#inFlight.written;
    this.#inFlight = { comments, written: this.#target.addComments(comments) };
    // A failure is met by the next call that waits for it.
    this.#inFlight.written.catch(() => {});
    this.#count("comment", comments.length, comments.length);
    await earlier;
  }

  async #restoreMirror(state: Records["githubMirror"]): Promise<void> {
    if (!this.report.dryRun) await importMirrorState(this.#context, this.#caller.workspace, state);
  }

  async #addOthers(type: Exclude<RecordType, "comment" | "githubMirror">, records: TransferRecord[]): Promise<number> {
    const [context, { workspace }, { dryRun }] = [this.#context, this.#caller, this.report];
    if (type === "header" || type === "end" || type === "reaction") return 0;
    if (type === "githubEvent")
      return dryRun
        ? records.length
        : importGitHubEvents(context, workspace, records as TransferRecord<"githubEvent">[]);
    const unerased = records.flatMap((record): TransferRecord[] => {
      const {
        subject,
        recipient = subject,
        actor,
      } = record as { subject?: string; recipient?: string; actor?: string };
      if (recipient !== undefined && this.#isErased(recipient, "")) return [];
      return [
        actor !== undefined && this.#isErased(actor, "") ? ({ ...record, actor: undefined } as TransferRecord) : record,
      ];
    });
    return this.#target.add(type, unerased as never[]);
  }

  /** A file that records the erasure has only what the person has done since. */
  #isErased(subject: string, writtenAt: string): boolean {
    const bar = this.#standing.barOf(subject);
    return StandingPolicy.wasErasedSince(bar, writtenAt) && !this.#erasures.has(bar?.erasedAt);
  }

  #passes({ line }: Line, check: () => void): boolean {
    try {
      check();
      return true;
    } catch (error) {
      if (!(error instanceof ThreadlineError)) throw error;
      this.refuse(line, error.message);
      return false;
    }
  }

  #count(type: RecordType, added: number, offered: number): void {
    if (added > 0) this.report.imported[type] = (this.report.imported[type] ?? 0) + added;
    this.report.skipped += offered - added;
  }
}

function isSame(a: KnownComment, b: KnownComment): boolean {
  const mayBeOneText = a.version !== b.version || a.body === b.body;
  return isSameResource(a, b) && a.author === b.author && a.createdAt === b.createdAt && mayBeOneText;
}
