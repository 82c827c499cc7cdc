import { invalidField, MIRROR_TABLES, type MirrorTable } from "@threadline/domain";
import type { Projection, Registry } from "./projections.ts";

export interface ReplayRequest {
  mode: "heal" | "rebuild";
  /** Only event types that start with this are replayed. */
  prefix?: string;
}

export interface ReplayPlan {
  /** Tables that are built again from empty. */
  cleared: MirrorTable[];
  /** Tables that are replayed over. */
  healed: MirrorTable[];
  skipped: { projection: string; reason: string }[];
}

export function planReplay(registry: Registry, { mode, prefix = "" }: ReplayRequest): ReplayPlan {
  const fedBy = (inside: boolean): Projection[] => [
    ...new Set([...registry].flatMap(([type, projections]) => (type.startsWith(prefix) === inside ? projections : []))),
  ];
  const tablesOf = (projections: Projection[]): MirrorTable[] =>
    MIRROR_TABLES.filter((table) => projections.some((projection) => projection.tables.includes(table)));

  const chosen = fedBy(true);
  if (chosen.length === 0)
    throw invalidField(
      "prefix",
      `is not the start of any event type. The types are: ${[...registry.keys()].join(", ")}`,
    );
  const shared = tablesOf(fedBy(false));
  const cleared = mode === "rebuild" ? tablesOf(chosen).filter((table) => !shared.includes(table)) : [];
  if (mode === "rebuild" && cleared.length === 0) {
    throw invalidField(
      "prefix",
      "leaves nothing to rebuild: types outside it feed each of its tables. Heal instead, or widen it",
    );
  }

  const skipped = chosen.flatMap((projection) =>
    projection.healSafe || projection.tables.every((table) => cleared.includes(table))
      ? []
      : [{ projection: projection.name, reason: projection.reason }],
  );
  const running = chosen.filter(({ name }) => !skipped.some(({ projection }) => projection === name));
  return { cleared, healed: tablesOf(running).filter((table) => !cleared.includes(table)), skipped };
}
