import { GITHUB_COMMENT_KINDS, itemRefOf } from "./identity.ts";
import type { MirrorFields, MirrorRow, MirrorTable } from "./mirror-row.ts";
import { ProjectionGuards } from "./projection-guards.ts";

/** The list that a row belongs to, and its place there. */
export interface Placement {
  parent: string;
  /** A missing row has no time, so it is not listed. It is still deleted with its parent. */
  time?: number;
  seq: number;
}

/** The parent of rows that belong to the workspace as a whole. */
export const WHOLE_WORKSPACE = "";

type Placer<Table extends MirrorTable> = (id: string, fields: MirrorFields[Table]) => Partial<Placement>;

const PLACERS: { [Table in MirrorTable]: Placer<Table> } = {
  // Every dated repository gets the same time, so the list is in order of id.
  repositories: (id, { updatedAt }) => ({
    parent: WHOLE_WORKSPACE,
    time: updatedAt === undefined ? undefined : 0,
    seq: Number(id),
  }),
  actors: () => ({}),
  items(id, { createdAt, updatedAt }) {
    const { repositoryId, number } = itemRefOf(id);
    return { parent: String(repositoryId), time: createdAt ?? updatedAt, seq: number };
  },
  comments: (id, { item, kind = "issue_comment", createdAt, updatedAt }) => ({
    parent: item,
    time: createdAt ?? updatedAt,
    // The kind goes in the last two bits, because the kinds are numbered apart. The result stays a safe integer.
    seq: (Number(id.slice(kind.length + 1)) % 2 ** 50) * 4 + GITHUB_COMMENT_KINDS.indexOf(kind),
  }),
  pushes: (id, { repositoryId, pushedAt }) => ({ parent: String(repositoryId), time: pushedAt, seq: tieBreaker(id) }),
  tallies: (id, { day = "" }) => ({ parent: WHOLE_WORKSPACE, time: Date.parse(day), seq: tieBreaker(id) }),
};

/** A tombstone is in no list, and neither is a row that GitHub has not yet dated. */
export function placementOf<Table extends MirrorTable>(table: Table, row: MirrorRow<Table>): Placement | undefined {
  if (ProjectionGuards.isTombstone(row)) return undefined;
  const { parent, time, seq = 0 } = PLACERS[table](row.id, row.fields);
  if (parent === undefined || time === undefined) return undefined;
  return { parent, time: ProjectionGuards.isMissing(row) ? undefined : time, seq };
}

/** Hashes an id, to order rows that share a second and have no number of their own. */
export function tieBreaker(id: string): number {
  let hash = 0;
  for (let index = 0; index < id.length; index++) hash = (hash * 131 + id.charCodeAt(index)) % (2 ** 45 - 55);
  return hash;
}
