// Makes the fixtures of one format. Needs PostgreSQL and `pg_dump`.
//   npx tsx test/upgrade/make/main.ts <folder of a built release> test/upgrade/format-<n>

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startFakeGitHub } from "../../github/fake/fake-github.ts";
import { createDatabase, findPostgres } from "../../support/postgres.ts";
import { pack } from "../archive.ts";
import { ACME, BETA, ENCRYPTION_KEY, HOST, MADE_AT } from "../cast.ts";
import { send } from "../exchange.ts";
import { setClock } from "./clock.ts";
import { fill } from "./fill.ts";
import { recordReads } from "./record-reads.ts";
import { loadRelease, type ReleasedServer } from "./release.ts";

const [releaseFolder, output] = process.argv.slice(2);
if (!releaseFolder || !output) throw new Error("Name the folder of a built release, and the one to write to.");
const postgres = await findPostgres();
if (!postgres) throw new Error("No PostgreSQL was found.");

setClock(MADE_AT);
const release = await loadRelease(releaseFolder);
const github = await startFakeGitHub();
const database = await createDatabase(postgres.url);
const folder = mkdtempSync(join(tmpdir(), "threadline-fixture-"));
const save = (name: string, content: string | Buffer) => writeFileSync(join(output, name), content);

try {
  mkdirSync(output, { recursive: true });
  const env = { DATABASE_URL: database.url, THREADLINE_ENCRYPTION_KEY: ENCRYPTION_KEY };
  await make("postgres", env, () => save("postgres.sql", dump(database.url)));
  await serving(env, saveExports);
  // With no key in its settings, the release keeps one in the folder.
  await make("embedded", { THREADLINE_DATA_DIR: folder }, () => save("embedded.tar.br", pack(folder)));
} finally {
  rmSync(folder, { recursive: true });
  await database.drop();
  await postgres.stop();
}

/** The data is saved first, because the server that answers the reads also lets the feed catch up. */
async function make(name: string, env: Record<string, string>, saveData: () => void) {
  const landmarks = await fill(release, env);
  saveData();
  const exchanges = await serving(env, (server) => recordReads(server, landmarks));
  save(`${name}.json`, `${JSON.stringify({ reads: release.reads, ...landmarks }, null, 2)}\n`);
  save(`${name}.answers.jsonl`, exchanges.map((exchange) => `${JSON.stringify(exchange)}\n`).join(""));
}

async function saveExports({ url }: ReleasedServer) {
  for (const [index, workspace] of [ACME, BETA].entries()) {
    const response = await send(url, { claims: { workspace, ...HOST }, method: "GET", path: "/workspace/export" });
    save(`export-${index + 1}.jsonl`, await response.text());
  }
}

async function serving<Result>(env: Record<string, string>, use: (server: ReleasedServer) => Promise<Result>) {
  const server = await release.start({ ...env, THREADLINE_GITHUB_API_URL: github.url });
  return use(server).finally(server.stop);
}

function dump(url: string): string {
  const options = ["--rows-per-insert=500", "--no-owner", "--no-privileges", "--no-toast-compression"];
  const sql = execFileSync("pg_dump", [...options, url], { encoding: "utf8", maxBuffer: 2 ** 26 });
  // These two commands are psql's own, and the driver would refuse them.
  return sql.replace(/^\\(un)?restrict .*\n/gm, "");
}
