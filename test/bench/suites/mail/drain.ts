import assert from "node:assert/strict";
import { cpuUse } from "../../cpu-time.ts";
import { countRows } from "../../database.ts";
import { percentile } from "../../percentile.ts";
import { formatNumber } from "../../report.ts";
import type { MailServer } from "../../servers/mail-server.ts";
import type { ServerProcess } from "../../servers/server-process.ts";
import { until } from "../../until.ts";
import { useQuietWorkspace } from "./quiet-workspace.ts";
import { addressesOf, addressOf, QUIET, type Shape } from "./shapes.ts";

const PATIENCE_MS = 1_800_000;
const PARTS = 5;

/** Call as the server starts. Gives the rows of the shape's column. */
export async function drain(shape: Shape, server: ServerProcess, smtp: MailServer, url: string) {
  const start = performance.now();
  const awaited = new Set(addressesOf(shape));
  const mails = awaited.size;
  const unexpected: string[] = [];
  const rssMb: number[] = [];
  let seconds = 0;
  smtp.onMail((address) => {
    if (address === addressOf(QUIET, "ana")) return;
    if (!awaited.delete(address)) unexpected.push(address);
    else if (awaited.size % Math.ceil(mails / PARTS) === 0) rssMb.push(server.rssMb() ?? Number.NaN);
    seconds = (performance.now() - start) / 1000;
  });

  const isOver = () => awaited.size === 0;
  const [cpu, quiet] = await Promise.all([
    cpuUse(server.pid, url, () => until("everybody had a mail", isOver, PATIENCE_MS)),
    useQuietWorkspace(server.origin, smtp, isOver),
  ]);
  for (const table of ["pending_notifications", "outgoing_mails"]) {
    await until(`${table} was empty`, async () => (await countRows(url, `threadline.${table}`)) === 0);
  }
  assert.deepEqual(unexpected, [], "Each person gets one mail.");

  const spread = (values: number[], share: number) =>
    `${formatNumber(percentile(values, 0.5))} and ${formatNumber(percentile(values, share))} ms`;
  return {
    "Workspaces, notifications, mails": [shape.workspaces, mails * shape.notificationsEach, mails]
      .map((count) => formatNumber(count))
      .join("; "),
    Seconds: formatNumber(seconds, 1),
    "Mails a second": formatNumber(mails / seconds),
    "CPU for a mail: server, PostgreSQL": `${cpu.map((ms) => formatNumber((ms * seconds) / mails, 2)).join(" and ")} ms`,
    "RSS after each fifth": `${rssMb.map((mb) => formatNumber(mb)).join(", ")} MB`,
    "Peak RSS": `${formatNumber(server.peakRssMb() ?? Number.NaN)} MB`,
    "A quiet workspace's request, p50 and p99": spread(quiet.requestMs, 0.99),
    "From its mention to its mail, p50 and longest": spread(quiet.mailMs, 1),
  };
}
