import { isReadOnly, type OperationName, operationEntries, operations } from "@threadline/contracts";
import type { Case } from "./case.ts";
import { singleRowRead } from "./cases/comments.ts";
import { cases } from "./cases/index.ts";
import type { Run } from "./measure.ts";
import { http, mcp } from "./transports.ts";

export const timedOperations: OperationName[] = [...new Set(cases.map(({ operation }) => operation))];

export const untimedOperations: OperationName[] = operationEntries
  .map(([name]) => name)
  .filter((name) => !timedOperations.includes(name));

/** Reads come first, to meet the data as it was seeded. The single-row read is always among them. */
export function planRuns(names: string[]): Run[] {
  return cases
    .filter((timedCase) => timedCase === singleRowRead || names.includes(timedCase.operation))
    .sort((a, b) => stageOf(a) - stageOf(b))
    .flatMap((timedCase) =>
      (timedCase.once ? [http] : [http, mcp])
        .filter((transport) => transport.carries(operations[timedCase.operation]))
        .map((transport) => ({ timedCase, transport })),
    );
}

function stageOf(timedCase: Case): number {
  if (timedCase.once) return 3;
  if (!isReadOnly(operations[timedCase.operation])) return 2;
  // After the other reads: a process that is still warming up would slow it, and so flatter every cost.
  return timedCase === singleRowRead ? 1 : 0;
}
