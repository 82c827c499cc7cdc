import { formatNumber, markdownTable } from "../../report.ts";
import type { Measurement } from "./measure.ts";
import type { Scenario } from "./scenarios.ts";

export interface Comparison {
  scenario: Scenario;
  threadline: Measurement;
  baseline: Measurement | undefined;
}

export function comparisonTable(comparisons: Comparison[]): string {
  const headings = [
    "Scenario",
    "Server",
    "req/s",
    "Ratio",
    "Target",
    "p50 ms",
    "p99 ms",
    "Peak RSS MB",
    "Feed behind at the end",
  ];
  return markdownTable(headings, comparisons.flatMap(rowsOf));
}

function rowsOf({ scenario: { title, target }, threadline, baseline }: Comparison): string[][] {
  if (!baseline) return [row(title, "Threadline", threadline, "", `${target}×`)];
  const ratio = threadline.perSecond / baseline.perSecond;
  const verdict = ratio >= target ? "met" : "missed";
  return [
    row(title, "Threadline", threadline, `${formatNumber(ratio, 2)}×`, `${target}×, ${verdict}`),
    row("", "PostGraphile", baseline, "", ""),
  ];
}

function row(title: string, server: string, measurement: Measurement, ratio: string, target: string): string[] {
  const { perSecond, p50Ms, p99Ms, peakRssMb, feed } = measurement;
  const memory = peakRssMb === undefined ? "" : formatNumber(peakRssMb);
  return [
    title,
    server,
    formatNumber(perSecond),
    ratio,
    target,
    formatNumber(p50Ms, 1),
    formatNumber(p99Ms, 1),
    memory,
    feed ? `${formatNumber(feed.comments)} comments, cleared in ${formatNumber(feed.clearedInMs)} ms` : "",
  ];
}
