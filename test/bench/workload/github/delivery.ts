import { createHmac } from "node:crypto";
import type { Request } from "../../load/http.ts";
import { WORKSPACE } from "../comments.ts";
import type { GitHubEvent } from "./events.ts";

export const WEBHOOK_SECRET = "shared-with-github";

export function deliveryOf({
  deliveryId,
  name,
  payload,
}: Pick<GitHubEvent, "deliveryId" | "name" | "payload">): Request {
  const body = JSON.stringify(payload);
  const headers = {
    "content-type": "application/json",
    "x-github-event": name,
    "x-github-delivery": deliveryId,
    "x-hub-signature-256": `sha256=${createHmac("sha256", WEBHOOK_SECRET).update(body).digest("hex")}`,
  };
  return { method: "POST", path: `/github/webhook/${WORKSPACE}`, headers, body };
}
