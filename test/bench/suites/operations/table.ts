import { formatNumber, markdownTable } from "../../report.ts";
import { titleOf } from "./case.ts";
import type { Result, Timing } from "./measure.ts";

const HEADINGS = [
  "Operation",
  "Over",
  "Cost",
  "Small p50",
  "p95",
  "Large p50",
  "p95",
  "Large/small",
  "Samples",
  "Target",
];

/** Worst first. */
export function costTable(results: Result[], singleRowMs: number): string {
  const rows = results.toSorted((a, b) => worstP50(b) - worstP50(a)).map((result) => row(result, singleRowMs));
  return markdownTable(HEADINGS, rows);
}

function worstP50({ small, large }: Result): number {
  return Math.max(small?.p50Ms ?? 0, large.p50Ms);
}

function row(result: Result, singleRowMs: number): string[] {
  const { timedCase, transport, small, large, samples } = result;
  const target = timedCase.targetP95Ms;
  return [
    titleOf(timedCase),
    transport.name,
    `${formatNumber(worstP50(result) / singleRowMs, 1)}×`,
    ...cells(small),
    ...cells(large),
    small ? `${formatNumber(large.p50Ms / small.p50Ms, 1)}×` : "",
    formatNumber(samples),
    target ? `p95 ${target}, ${large.p95Ms <= target ? "met" : "missed"}` : "",
  ];
}

function cells(timing: Timing | undefined): string[] {
  return timing ? [formatNumber(timing.p50Ms, 2), formatNumber(timing.p95Ms, 2)] : ["", ""];
}
