import { availableParallelism, cpus, totalmem, type } from "node:os";
import { setting } from "./database.ts";

/** On stderr, so that stdout holds only the Markdown. */
export function reportProgress(message: string): void {
  console.error(message);
}

export function formatNumber(value: number, decimals = 0): string {
  return value.toLocaleString("en-US", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

export function markdownTable(headings: string[], rows: string[][]): string {
  const widths = headings.map((heading, column) =>
    Math.max(heading.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  const line = (cells: string[]) => `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`;
  return [headings, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n");
}

export async function describeMachine(postgresUrl?: string): Promise<string> {
  const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${formatNumber(totalmem() / 2 ** 30)} GiB`;
  const database = postgresUrl ? `PostgreSQL ${await setting(postgresUrl, "server_version")}` : "the embedded database";
  return `${hardware}, ${type()}, Node ${process.versions.node}, ${database} with durable commits.`;
}
