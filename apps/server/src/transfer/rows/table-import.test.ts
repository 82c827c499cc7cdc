import { expect, it, onTestFinished, vi } from "vitest";
import { columnsFor } from "./columns.ts";
import { RowSpool } from "./row-spool.ts";
import { TableImport } from "./table-import.ts";

it("lets other work run every few milliseconds while it reads rows", async () => {
  const settings = { format: "jsonl", workspace: "acme", resourceTypes: ["run"], startedAt: "2030-01-01" };
  const table = await TableImport.open({ ...settings, columns: columnsFor({}) });
  // By this clock each row takes a millisecond.
  const add = vi.spyOn(RowSpool.prototype, "add");
  const clock = vi.spyOn(performance, "now").mockImplementation(() => add.mock.calls.length);
  const rowsAtEachTurn = [0];
  let next = setImmediate(function otherWork() {
    rowsAtEachTurn.push(add.mock.calls.length);
    next = setImmediate(otherWork);
  });
  onTestFinished(() => {
    clearImmediate(next);
    add.mockRestore();
    clock.mockRestore();
    return table.close();
  });

  await table.take(Array.from({ length: 100 }, (_, line) => ({ line, cells: [] })));

  const rowsInOneTurn = [...rowsAtEachTurn, 100].map((rows, turn) => rows - (rowsAtEachTurn[turn - 1] ?? 0));
  expect(Math.max(...rowsInOneTurn)).toBeLessThanOrEqual(3);
});
