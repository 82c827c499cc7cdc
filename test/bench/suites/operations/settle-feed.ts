import { until } from "../../until.ts";
import type { Call } from "./client.ts";
import type { Resource } from "./workspace/workspace.ts";

const PROBE = "feed-probe";

/** The feed works in order, so it has caught up when a new mention arrives. This serves the embedded database too. */
export async function settleFeed(call: Call, { ref }: Resource): Promise<void> {
  const { id } = await call("createComment", { ...ref, body: "Caught up?", mentions: [PROBE] });
  await until("the feed had caught up", async () => (await call("listNotifications", {}, PROBE)).unreadCount > 0);
  await call("deleteComment", { id });
}
