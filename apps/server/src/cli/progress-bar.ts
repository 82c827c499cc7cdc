import { Presets, SingleBar } from "cli-progress";

/** On standard error, and only in a terminal. */
export function progressBar(label: string, total: number): SingleBar {
  const format = `{label} {bar} {percentage}% {value}/{total}`;
  const bar = new SingleBar({ format, clearOnComplete: true }, Presets.shades_classic);
  bar.start(total, 0, { label });
  return bar;
}
