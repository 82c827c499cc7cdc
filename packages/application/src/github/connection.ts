import { createHmac, timingSafeEqual } from "node:crypto";
import { badRequest, type Caller, LIMITS, textProblem, unauthenticated, workspaceGone } from "@threadline/domain";
import type { Context } from "../ports.ts";
import type { SealedConnection } from "./github-ports.ts";

export interface ConnectionView {
  webhookPath: string;
  hasWebhookSecret: boolean;
  hasToken: boolean;
}

export async function setGitHubConnection(
  { github, secrets }: Context,
  { workspace }: Caller,
  { webhookSecret, token }: { webhookSecret?: string; token?: string },
): Promise<ConnectionView> {
  if (!webhookSecret && !token) throw badRequest('Send "webhookSecret", "token" or both.', { field: "webhookSecret" });
  const sealed = {
    webhookSecret: webhookSecret && secrets.seal(workspace, webhookSecret),
    token: token && secrets.seal(workspace, token),
  };
  await github.connections.set(workspace, sealed);
  // Any back-off was caused by the old token, so the new one is tried at once.
  await github.sources.reschedule(workspace, () => ({ retryAt: undefined }));
  return connectionView(workspace, sealed);
}

export function deleteGitHubConnection({ github }: Context, caller: Caller): Promise<void> {
  return github.connections.set(caller.workspace, {});
}

export function connectionView(workspace: string, { webhookSecret, token }: SealedConnection): ConnectionView {
  const webhookPath = `/github/webhook/${encodeURIComponent(workspace)}`;
  return { webhookPath, hasWebhookSecret: webhookSecret !== undefined, hasToken: token !== undefined };
}

/** A workspace without a connection is refused in the same words, so a stranger learns nothing of who is here. */
export async function assertSignedByGitHub(
  { github, secrets, stores }: Context,
  workspace: string,
  body: Uint8Array,
  signature: Uint8Array,
): Promise<void> {
  const refusal = "X-Hub-Signature-256 does not match this workspace's webhookSecret.";
  if (textProblem(workspace, LIMITS.workspaceLength)) throw unauthenticated(refusal);
  const { webhookSecret } = await github.connections.get(workspace);
  const expected = webhookSecret && createHmac("sha256", secrets.open(workspace, webhookSecret)).update(body).digest();
  if (expected && expected.length === signature.length && timingSafeEqual(expected, signature)) return;
  if ((await stores.workspaces.view(workspace)).isDeleted) throw workspaceGone();
  throw unauthenticated(refusal);
}
