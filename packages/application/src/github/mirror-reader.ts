import {
  type Caller,
  itemRefOf,
  itemResource,
  type MirrorRow,
  type MirrorTable,
  placementOf,
  ResourceAccessPolicy,
} from "@threadline/domain";
import { decodeCursor, type Page, type PageRequest, pageOf } from "../paging.ts";
import type { Context } from "../ports.ts";
import type { MirrorQuery, MirrorStore } from "./mirror-store.ts";
import { type ActorLookup, actorLookup, type ItemView, itemView } from "./views.ts";

export interface LiveItem {
  row: MirrorRow<"items">;
  repository?: string;
  /** Its own key, and those that it had before transfers. Its comments may name any of them. */
  keys: string[];
}

/** Reads the mirror as one caller may see it. */
export class MirrorReader {
  readonly #mirror: MirrorStore;
  readonly #caller: Caller;

  constructor({ stores }: Context, caller: Caller) {
    this.#mirror = stores.mirror;
    this.#caller = caller;
  }

  /** Gives nothing for one that an admin removed or that GitHub deleted. One that GitHub never dated has no fields. */
  async repository(id: number): Promise<MirrorRow<"repositories"> | undefined> {
    const { workspace } = this.#caller;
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
    if (!row || !placementOf("items", row)?.time || !ResourceAccessPolicy.canSee(this.#caller, itemResource(row.id)))
      return undefined;
    const repository = await this.repository(itemRefOf(row.id).repositoryId);
    return repository && { row, repository: repository.fields.fullName, keys: await this.#keysOf(row) };
  }

  async page<Table extends MirrorTable>(
    table: Table,
    query: Omit<MirrorQuery<Table>, "from" | "limit">,
    { limit, cursor }: PageRequest,
  ): Promise<Page<MirrorRow<Table>>> {
    const key = cursor === undefined ? undefined : decodeCursor(cursor, ["time", "integer"]);
    const scan = { ...query, from: key && { at: key[0], seq: key[1] }, limit: limit + 1 };
    const placed = await this.#mirror.scan(this.#caller.workspace, table, scan);
    return pageOf(
      placed,
      limit,
      ({ item }) => item,
      ({ at, seq }) => [at, seq],
    );
  }

  /** Actors are joined when read, so a renamed login shows everywhere at once. */
  async actorsOf(rows: MirrorRow<"items" | "comments" | "pushes">[]): Promise<ActorLookup> {
    const ids = rows.flatMap(({ fields }) => {
      const {
        authorId,
        actorId,
        assigneeIds = [],
      } = fields as { authorId?: number; actorId?: number; assigneeIds?: number[] };
      return [authorId, actorId, ...assigneeIds].filter(Boolean).map(String);
    });
    return actorLookup(await this.#mirror.get(this.#caller.workspace, "actors", [...new Set(ids)]));
  }

  async view({ row, repository }: LiveItem): Promise<ItemView> {
    return itemView(row, await this.actorsOf([row]), repository);
  }

  async #keysOf(row: MirrorRow<"items">): Promise<string[]> {
    const keys = new Set([row.id]);
    for (let rows = [row]; rows.length > 0; ) {
      const earlier = rows
        .flatMap(({ fields }) => fields.transferredFrom ?? [])
        .filter((key) => !keys.has(key) && keys.add(key));
      rows = await this.#items(earlier);
    }
    return [...keys];
  }

  #items(keys: string[]): Promise<MirrorRow<"items">[]> {
    return this.#mirror.get(this.#caller.workspace, "items", keys);
  }
}
