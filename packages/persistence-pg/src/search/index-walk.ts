import type { CommentSearch, TextQuery } from "@threadline/application";
import type { Viewer } from "@threadline/domain";
import { sql } from "kysely";
import { fewVisibleKeys } from "../access/visibility.ts";
import { PLANNED_ALONE } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";
import { query } from "../database/query.ts";
import { type Candidates, everyComment, hasMoreThan, indexedUnder, visibleIfFew } from "./candidates.ts";
import { isIndexedUnder } from "./conditions.ts";
import { takeSample } from "./sample.ts";
import { type Found, searchAmong } from "./search-among.ts";
import { filterTerm, filterTermsOf } from "./search-terms.ts";

// threadline.search_keys indexes a comment under its block of this many changes of the log.
const BLOCK = 8_192;
// The index takes more than proportionally longer for more blocks at once.
const MANY_BLOCKS = 256;
// Looking in a block costs about as much as reading this many comments.
const COMMENTS_PER_BLOCK = 10;
// Up to this many matches are read and sorted all at once.
const FEW_MATCHES = 2_000;
// The index compares each match with every resource that it is given.
const MAX_RESOURCE_TERMS = 200;
// With more hidden matches than this in a block, passing over them all can cost more than reading what is visible.
const MATCHES_PER_BLOCK = 25;

/** Looks in the newest block of the log, and then in ever more before it, until the page is full or a shortcut applies. */
export async function walkIndex(
  db: Session,
  workspace: string,
  search: CommentSearch,
  before: number,
): Promise<Found[]> {
  const { viewer, resourceId, limit } = search;
  const keys = viewer && resourceId === undefined ? await fewVisibleKeys(db, viewer, MAX_RESOURCE_TERMS) : undefined;
  if (keys?.length === 0 || before < 1) return [];
  const filters = [...filterTermsOf(search).map((term) => [term]), ...(keys ? [keys.map(filterTerm.resource)] : [])];
  const shortcuts = new Shortcuts(
    db,
    workspace,
    filters,
    viewer?.isUnderGrants && resourceId === undefined && !keys ? viewer : undefined,
  );

  let newest = Math.floor((before - 1) / BLOCK);

  const found: Found[] = [];
  let narrowing: TextQuery | undefined;
  let narrowedRounds = 0;
  let count = 1;
  for (;;) {
    const blocks = Array.from({ length: Math.min(count, newest + 1) }, (_, back) =>
      filterTerm.block(workspace, newest - back),
    );
    if (!narrowing) {
      const sample = await takeSample(db, search.query, indexedUnder(workspace, [blocks.map(filterTerm.sampleOf)], []));
      // The log may end in many other changes, such as grants, and the rounds must not grow on account of those.
      if (sample.isLarge && count > 1) {
        count = 1;
        continue;
      }
      narrowing = sample.narrowing;
    }
    // Blocks with hardly any comments are simply read. If two rounds have not filled the page, a clause is not as
    // common as it seemed.
    const text = narrowing && (++narrowedRounds <= 2 ? narrowing : search.query);
    const candidates = indexedUnder(workspace, [blocks, ...filters], text ?? []);
    found.push(...(await searchAmong(db, search, candidates, before)));
    newest -= count;
    if (newest < 0 || found.length > limit) return found;

    const rest =
      (text && (count > 1 || found.length < limit / 4) && (await shortcuts.ifRare(text))) ||
      (await shortcuts.ifMostlyHidden(candidates, count)) ||
      (count * 4 >= MANY_BLOCKS && (await shortcuts.ifSparse(newest)));
    if (rest) return [...found, ...(await searchAmong(db, search, rest, (newest + 1) * BLOCK))];
    count = Math.min(count * 4, MANY_BLOCKS);
  }
}

/** Each gives candidates that finish the search in one statement, if it applies. None is paid for twice. */
class Shortcuts {
  readonly #db: Session;
  readonly #workspace: string;
  readonly #filters: string[][];
  /** One whose grants may hide most matches. */
  #viewer?: Viewer;
  #mayBeRare = true;
  #mayBeSparse = true;

  constructor(db: Session, workspace: string, filters: string[][], viewer: Viewer | undefined) {
    this.#db = db;
    this.#workspace = workspace;
    this.#filters = filters;
    this.#viewer = viewer;
  }

  async ifRare(text: TextQuery): Promise<Candidates | undefined> {
    if (!this.#mayBeRare || text.length + this.#filters.length === 0) return undefined;
    this.#mayBeRare = false;
    const everywhere = indexedUnder(this.#workspace, [[filterTerm.workspace(this.#workspace)], ...this.#filters], text);
    return (await hasMoreThan(this.#db, everywhere, FEW_MATCHES)) ? undefined : everywhere;
  }

  /** Many matches that did not fill the page were hidden, so going through what the viewer may see is quicker. */
  async ifMostlyHidden(passed: Candidates, blocks: number): Promise<Candidates | undefined> {
    const viewer = this.#viewer;
    if (!viewer || !(await hasMoreThan(this.#db, passed, blocks * MATCHES_PER_BLOCK))) return undefined;
    this.#viewer = undefined;
    const visible = await visibleIfFew(this.#db, viewer);
    // Each level must ask for the order, or the planner forgets it and reads them all to sort them again.
    return visible && this.#filtered(visible).orderBy("seq", "desc");
  }

  /** An import can make a log of any length, and then reading the workspace's few comments is quicker than its blocks. */
  async ifSparse(blocks: number): Promise<Candidates | undefined> {
    if (!this.#mayBeSparse) return undefined;
    this.#mayBeSparse = false;
    const total = sql<number>`coalesce(sum(comments), 0)`.as("comments");
    const [counted] = await this.#db.rows(
      query.selectFrom("resources").select(total).where("workspace", "=", this.#workspace),
    );
    return (counted?.comments ?? 0) < blocks * COMMENTS_PER_BLOCK
      ? this.#filtered(everyComment(this.#workspace))
      : undefined;
  }

  /** For comments that are reached without the index, so that its condition is checked on each. */
  #filtered(rows: Candidates): Candidates {
    const apart = query.selectFrom(rows.modifyEnd(PLANNED_ALONE).as("comments")).selectAll() as unknown as Candidates;
    return this.#filters.length > 0 ? apart.where(isIndexedUnder(this.#filters, [])) : apart;
  }
}
