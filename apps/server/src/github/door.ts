import { assertSignedByGitHub, type Context, ingestDelivery } from "@threadline/application";
import { badRequest, unauthenticated } from "@threadline/domain";
import type { FastifyInstance, FastifyRequest } from "fastify";

// GitHub's own cap is 25 MB of JSON, and a form's escapes make that longer.
const MAX_BODY_BYTES = 40 * 1024 * 1024;

type DoorRequest = FastifyRequest<{ Params: { workspace: string }; Body: Buffer | undefined }>;

/** Receives GitHub's webhooks. The signature is its only authentication, and covers the raw bytes. */
export async function githubDoor(app: FastifyInstance, { context }: { context: Context }): Promise<void> {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", { parseAs: "buffer" }, (_request, bytes, done) => done(null, bytes));
  // An unsigned request is refused before its body is read.
  app.addHook("onRequest", async (request) => void signatureOf(request));

  app.post("/github/webhook/:workspace", { bodyLimit: MAX_BODY_BYTES }, async (request: DoorRequest, reply) => {
    const { workspace } = request.params;
    const { body = Buffer.alloc(0) } = request;
    await assertSignedByGitHub(context, workspace, body, signatureOf(request));

    const id = header(request, "X-GitHub-Delivery", /^[!-~]{1,200}$/, "missing_delivery_id");
    const event = header(request, "X-GitHub-Event", /^\w{1,100}$/, "missing_event");
    const outcome = await ingestDelivery(context, workspace, {
      id,
      type: `webhook.${event}`,
      body: payloadOf(request, body),
    });
    return reply
      .code(outcome === "pending" ? 202 : 200)
      .header("cache-control", "private")
      .send({ outcome });
  });
}

function signatureOf(request: FastifyRequest): Buffer {
  const hex = /^sha256=([0-9a-f]{64})$/i.exec(String(request.headers["x-hub-signature-256"]))?.[1];
  if (!hex) throw unauthenticated("The delivery has no X-Hub-Signature-256. Give the webhook its secret on GitHub.");
  return Buffer.from(hex, "hex");
}

function header(request: FastifyRequest, name: string, shape: RegExp, reason: string): string {
  const value = request.headers[name.toLowerCase()];
  if (typeof value === "string" && shape.test(value)) return value;
  throw badRequest(`The delivery has no usable ${name} header.`, { reason });
}

/** A hook's default content type is a form, with the JSON in one field. */
function payloadOf(request: FastifyRequest, body: Buffer): Buffer {
  if (!request.headers["content-type"]?.toLowerCase().startsWith("application/x-www-form-urlencoded")) return body;
  const payload = new URLSearchParams(body.toString()).get("payload");
  return payload === null ? body : Buffer.from(payload);
}
