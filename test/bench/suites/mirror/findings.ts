import { formatNumber } from "../../report.ts";
import type { Figures } from "./measure.ts";

/** Rows of scenario, measured and target. */
export function findingsOf(figures: Figures, peakRssMb: number | undefined): string[][] {
  const { events, sizes, meanBytes, emptyIngestMs, fullIngestMs, readMs, healMs, rebuildMs } = figures;
  const kB = (bytes: number) => formatNumber(bytes / 1000, 1);
  const rate = (ms: number) => `${formatNumber((events / ms) * 1000)} events/s, ${formatNumber(ms / 1000, 1)} s`;
  const verdict = (target: string, isMet: boolean) => `${target}, ${isMet ? "met" : "missed"}`;
  const slowdown = fullIngestMs / emptyIngestMs;
  const speedUp = fullIngestMs / (rebuildMs / events);
  const share = readMs / healMs;
  return [
    [`**${formatNumber(events)} events**`, `${kB(sizes.least)} to ${kB(sizes.most)} kB, mean ${kB(meanBytes)}`, ""],
    ["A delivery, empty log", `${formatNumber(emptyIngestMs, 2)} ms`, ""],
    [
      "A delivery, full log",
      `${formatNumber(fullIngestMs, 2)} ms: ${formatNumber(slowdown, 2)}x empty`,
      verdict("within 1.5x", slowdown <= 1.5),
    ],
    ["Rebuild", `${rate(rebuildMs)}: ${formatNumber(speedUp, 1)}x deliveries`, verdict("10x", speedUp >= 10)],
    ["Only read and parse", rate(readMs), ""],
    ["Heal", `${rate(healMs)}: ${formatNumber(share, 2)}x reading`, verdict("0.5x", share >= 0.5)],
    peakRssMb
      ? ["Server's peak RSS", `${formatNumber(peakRssMb)} MB`, verdict("under 400 MB", peakRssMb < 400)]
      : ["Server's peak RSS", "known on Linux only", ""],
  ];
}
