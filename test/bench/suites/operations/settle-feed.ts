import { until } from "../../until.ts";
import { RESOURCE_TYPE } from "../../workload/comments.ts";
import type { Call } from "./client.ts";

const PATIENCE_MS = 600_000;
const subject = "feed-probe";

/** The feed works in order, so it has caught up when a new mention arrives. This serves the embedded database too. */
export async function settleFeed(call: Call): Promise<void> {
  const probe = { resourceType: RESOURCE_TYPE, resourceId: "probe", body: "Caught up?", mentions: [subject] };
  const { id } = await call("createComment", probe);
  const hasArrived = async () => (await call("listNotifications", {}, { subject })).unreadCount > 0;
  await until("the feed had caught up", hasArrived, PATIENCE_MS);
  await call("deleteComment", { id });
}
