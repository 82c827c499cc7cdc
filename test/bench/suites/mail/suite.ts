import { createDatabase } from "../../../support/postgres.ts";
import { query, settle } from "../../database.ts";
import type { Options } from "../../options.ts";
import { markdownTable, reportProgress } from "../../report.ts";
import { withSeeded } from "../../seeded-database.ts";
import { type MailServer, startMailServer } from "../../servers/mail-server.ts";
import { withServer } from "../../servers/server-process.ts";
import { startThreadline } from "../../servers/threadline.ts";
import type { Suite } from "../suite.ts";
import { drain } from "./drain.ts";
import { seed } from "./seed.ts";
import { type Shape, shapesFor } from "./shapes.ts";

/** How fast one server mails a backlog of notifications, and what another workspace notices of it. */
export const mail: Suite = {
  name: "mail",
  scenarioNames: shapesFor(0).map(({ name }) => name),

  async run(postgresUrl, options) {
    const shapes = shapesFor(options.notifications).filter(({ name }) => options.scenarios.includes(name));
    const columns: Record<string, string>[] = [];
    for (const shape of shapes) {
      const smtp = await startMailServer();
      columns.push(await measure(postgresUrl, options, shape, smtp).finally(smtp.stop));
    }
    const rows = Object.keys(columns[0] ?? {}).map((label) => [label, ...columns.map((column) => column[label] ?? "")]);
    return markdownTable(["Mail", ...shapes.map(({ name }) => name)], rows);
  },
};

function measure(postgresUrl: string, options: Options, shape: Shape, smtp: MailServer) {
  const settingsWith = (delay: number) => ({ ...smtp.settings, THREADLINE_MAIL_DELAY_SECONDS: String(delay) });

  async function drainCopyOf(template: string) {
    const { url, drop } = await createDatabase(postgresUrl, template);
    try {
      await query(url, "UPDATE threadline.pending_notifications SET due_at = due_at - interval '1 day'");
      await settle(url);
      reportProgress(`Draining ${shape.name}`);
      const start = () => startThreadline(shape.name, { DATABASE_URL: url, ...settingsWith(0) }, options);
      return await withServer(start, (server) => drain(shape, server, smtp, url));
    } finally {
      await drop();
    }
  }

  const label = `${shape.name.replaceAll("-", "_")}_${options.notifications}`;
  return withSeeded(
    postgresUrl,
    options,
    async (seeded) => drainCopyOf((await seeded(label, (origin) => seed(origin, shape))).name),
    settingsWith(86_400),
  );
}
