import { once } from "node:events";
import { agent } from "../../load/http.ts";
import { hangingWebhooks, manyWorkspaces } from "./loads/background-work.ts";
import { costlyMarkdown } from "./loads/costly-markdown.ts";
import { deactivations, longLogSearches, memberSuggestions } from "./loads/costly-queries.ts";
import { denseJson } from "./loads/dense-json.ts";
import { refusedImport } from "./loads/refused-import.ts";
import { replayStreams } from "./loads/replay-streams.ts";
import { unfinishedDeliveries } from "./loads/unfinished-deliveries.ts";
import { unreadPages } from "./loads/unread-pages.ts";
import { signerWith } from "./tenant.ts";

// This runs as a process of its own, so that making the load does not delay the quiet tenant's clock.
const [url = "", secret = "", seconds = ""] = process.argv.slice(2);
const sign = signerWith(secret);
// Or the slowest load would take every connection, and spare the server the others.
agent.maxSockets = Number.POSITIVE_INFINITY;

const prepared = [];
for (const prepare of [longLogSearches, memberSuggestions, deactivations, hangingWebhooks])
  prepared.push(await prepare(url, sign));
process.send?.("ready");
await once(process, "message");

const signal = AbortSignal.timeout(Number(seconds) * 1000);
const direct = [
  costlyMarkdown,
  denseJson,
  refusedImport,
  unfinishedDeliveries,
  unreadPages,
  replayStreams,
  manyWorkspaces,
];
await Promise.all([...prepared.map((load) => load(signal)), ...direct.map((load) => load(url, sign, signal))]);
process.exit(0);
