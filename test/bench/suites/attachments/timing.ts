import { percentile } from "../../percentile.ts";
import { formatNumber } from "../../report.ts";

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

export async function medianOf(turns: number, work: () => Promise<unknown>): Promise<string> {
  const times: number[] = [];
  while (times.length < turns) times.push(await timed(work));
  return `${formatNumber(percentile(times, 0.5))} ms`;
}
