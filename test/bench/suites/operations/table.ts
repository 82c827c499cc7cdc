import { groupBy } from "@threadline/application";
import { operationEntries } from "@threadline/contracts";
import { percentile } from "../../percentile.ts";
import { formatNumber, markdownTable } from "../../report.ts";
import type { Sample } from "./measure.ts";

const HEADINGS = ["Operation", "Over", "Small p50", "p95", "Large p50", "p95", "Samples"];

export function timingTable(samples: Sample[]): string {
  const rows = [...groupBy(samples, ({ title, transport }) => `${title} ${transport.name}`).values()].map(rowOf);
  const timed = new Set(samples.map(({ operation }) => operation));
  const untimed = operationEntries.map(([name]) => name).filter((name) => !timed.has(name));
  return `${markdownTable(HEADINGS, rows.sort())}\n\nNot timed: ${untimed.join(", ") || "none"}.`;
}

function rowOf(samples: Sample[]): string[] {
  const { title, transport } = samples[0] as Sample;
  const figures = ["small", "large"].flatMap((wanted) => {
    const times = samples.filter(({ size }) => size === wanted).map(({ ms }) => ms);
    return [0.5, 0.95].map((share) => formatNumber(percentile(times, share), 2));
  });
  return [title, transport.name, ...figures, formatNumber(samples.length / 2)];
}
