import { Type } from "@sinclair/typebox";
import { assertSignedByGitHub, type Context, ingestDelivery } from "@threadline/application";
import { DeliveryOutcome, Fields } from "@threadline/contracts";
import { badRequest, ThreadlineError, unauthenticated } from "@threadline/domain";
import type { FastifyRequest } from "fastify";
import type { TypedApp } from "../http/route-schemas.ts";

// GitHub's own cap is 25 MB of JSON, and a form's escapes make that longer.
const MAX_BODY_BYTES = 40 * 1024 * 1024;
const FORM = "application/x-www-form-urlencoded";

const schema = {
  operationId: "receiveGitHubWebhook",
  summary: "Receive a webhook delivery from GitHub",
  description: "Needs no token. The signature must match the workspace's `webhookSecret`.",
  tags: ["github"],
  security: [],
  consumes: ["application/json", FORM],
  params: Fields({ workspace: Type.String() }),
  headers: Type.Object({
    "x-hub-signature-256": Type.String({ description: "`sha256=` and the HMAC of the body, in hex." }),
    "x-github-delivery": Type.String({ pattern: "^[!-~]{1,200}$" }),
    "x-github-event": Type.String({ pattern: "^\\w{1,100}$" }),
  }),
  body: Type.Unsafe<Buffer | undefined>({ description: "GitHub's payload. A form has it in the field `payload`." }),
  response: { 200: DeliveryOutcome, 202: DeliveryOutcome },
};

/** The signature is this route's only authentication, and it covers the raw bytes. */
export async function githubWebhookReceiver(app: TypedApp, { context }: { context: Context }): Promise<void> {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", { parseAs: "buffer" }, (_request, bytes, done) => done(null, bytes));
  // An unsigned request is refused before its body is read.
  app.addHook("onRequest", async (request) => void signatureOf(request));

  // The schema's verdict waits for the signature's, so that 401 comes before 400.
  const options = { schema, attachValidation: true, bodyLimit: MAX_BODY_BYTES };
  app.post("/github/webhook/:workspace", options, async (request, reply) => {
    const { params, headers, body = Buffer.alloc(0) } = request;
    await assertSignedByGitHub(context, params.workspace, body, signatureOf(request));
    if (request.validationError) throw explain(request.validationError);

    const outcome = await ingestDelivery(context, params.workspace, {
      id: headers["x-github-delivery"],
      type: `webhook.${headers["x-github-event"]}`,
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

function explain(error: Error): Error {
  switch (error instanceof ThreadlineError && error.data?.field) {
    case "x-github-delivery":
      return badRequest("The delivery has no usable X-GitHub-Delivery header.", { reason: "missing_delivery_id" });
    case "x-github-event":
      return badRequest("The delivery has no usable X-GitHub-Event header.", { reason: "missing_event" });
    default:
      return error;
  }
}

/** GitHub's default content type is a form, with the JSON in one field. */
function payloadOf(request: FastifyRequest, body: Buffer): Buffer {
  if (!request.headers["content-type"]?.toLowerCase().startsWith(FORM)) return body;
  const payload = new URLSearchParams(body.toString()).get("payload");
  return payload === null ? body : Buffer.from(payload);
}
