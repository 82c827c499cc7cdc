import {
  type ItemAddress,
  type ItemFields,
  itemKey,
  itemRefOf,
  itemResource,
  type MirrorRow,
  type MirrorTable,
  type PushFields,
  placementOf,
  ResourceAccessPolicy,
  type Viewer,
  WHOLE_WORKSPACE,
} from "@threadline/domain";
import { decodeCursor, type Page, type PageRequest, pageOf } from "../paging.ts";
import type { Context } from "../ports.ts";
import type { MirrorQuery, MirrorStore } from "./mirror-store.ts";
import { type ActorLookup, actorLookup, type ItemView, itemView } from "./views.ts";

const MAX_WITH_ONE_NAME = 100;

export interface LiveItem {
  row: MirrorRow<"items">;
  repository?: string;
  /** Its own key, and those that it had before transfers. Its comments may name any of them. */
  keys: string[];
}

/** Reads the mirror as one caller may see it. */
export class MirrorReader {
  readonly #mirror: MirrorStore;
  readonly #viewer: Viewer;

  constructor({ stores }: Context, viewer: Viewer) {
    this.#mirror = stores.mirror;
    this.#viewer = viewer;
  }

  /** Leaves out those that an admin removed or that GitHub deleted. */
  async repositories(page: PageRequest, fullName?: string): Promise<Page<MirrorRow<"repositories">>> {
    const where = { removedFromGitHub: false, path: fullName?.toLowerCase() };
    const [{ items, nextCursor }, { removed }] = await Promise.all([
      this.page("repositories", { parents: [WHOLE_WORKSPACE], direction: "forward", where }, page),
      this.#mirror.state(this.#viewer.workspace),
    ]);
    return { items: items.filter(({ id }) => !removed.includes(Number(id))), nextCursor };
  }

  /** A removed or deleted repository is undefined. One that GitHub never gave a timestamp has no fields. */
  async repository(id: number): Promise<MirrorRow<"repositories"> | undefined> {
    const { workspace } = this.#viewer;
    const [[row = { id: String(id), fields: {} }], { removed }] = await Promise.all([
      this.#mirror.get(workspace, "repositories", [String(id)]),
      this.#mirror.state(workspace),
    ]);
    return removed.includes(id) || (row as MirrorRow<"repositories">).fields.removedFromGitHub ? undefined : row;
  }

  /** The item that a key names now, after any transfers, if the caller may see it. */
  async item(key: string): Promise<LiveItem | undefined> {
    const passed = new Set<string>();
    let [row] = await this.#items([key]);
    while (row?.fields.transferredTo && !passed.has(row.id)) {
      passed.add(row.id);
      [row] = await this.#items([row.fields.transferredTo]);
    }
    if (!row || !placementOf("items", row)?.time || !ResourceAccessPolicy.canSee(this.#viewer, itemResource(row.id)))
      return undefined;
    const repository = await this.repository(itemRefOf(row.id).repositoryId);
    return repository && { row, repository: repository.fields.fullName, keys: await this.#keysOf(row) };
  }

  /** A name can be reused. The repository that GitHub updated last has it now. */
  async itemAt({ host, fullName, number }: ItemAddress): Promise<LiveItem | undefined> {
    const { items: candidates } = await this.repositories({ limit: MAX_WITH_ONE_NAME }, fullName);
    const [repository] = candidates
      .filter(({ fields }) => !fields.url || new URL(fields.url).host === host)
      .sort((a, b) => (b.fields.updatedAt ?? 0) - (a.fields.updatedAt ?? 0));
    return repository && this.item(itemKey({ repositoryId: Number(repository.id), number }));
  }

  async page<Table extends MirrorTable>(
    table: Table,
    query: Omit<MirrorQuery<Table>, "from" | "limit">,
    { limit, cursor }: PageRequest,
  ): Promise<Page<MirrorRow<Table>>> {
    const key = cursor === undefined ? undefined : decodeCursor(cursor, ["time", "integer"]);
    const scan = { ...query, from: key && { at: key[0], seq: key[1] }, limit: limit + 1 };
    const placed = await this.#mirror.scan(this.#viewer.workspace, table, scan);
    return pageOf(
      placed,
      limit,
      ({ item }) => item,
      ({ at, seq }) => [at, seq],
    );
  }

  /** Actors are joined when read, so a renamed login shows everywhere at once. */
  async actorsOf(rows: MirrorRow<"items" | "comments" | "pushes">[]): Promise<ActorLookup> {
    const ids = rows.flatMap(({ fields }: { fields: ItemFields & PushFields }) =>
      [fields.authorId, fields.actorId, ...(fields.assigneeIds ?? [])].filter(Boolean).map(String),
    );
    return actorLookup(await this.#mirror.get(this.#viewer.workspace, "actors", [...new Set(ids)]));
  }

  async view({ row, repository }: LiveItem): Promise<ItemView> {
    return itemView(row, await this.actorsOf([row]), repository);
  }

  async #keysOf(row: MirrorRow<"items">): Promise<string[]> {
    const keys = new Set([row.id]);
    let rows = [row];
    while (rows.length > 0) {
      const earlier = rows.flatMap(({ fields }) => fields.transferredFrom ?? []).filter((key) => !keys.has(key));
      for (const key of earlier) keys.add(key);
      rows = await this.#items(earlier);
    }
    return [...keys];
  }

  #items(keys: string[]): Promise<MirrorRow<"items">[]> {
    return this.#mirror.get(this.#viewer.workspace, "items", keys);
  }
}
