import type { Readable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { Type } from "@sinclair/typebox";
import {
  assertParsable,
  type Context,
  ingestDelivery,
  type DeliveryOutcome as Outcome,
  startSignatureCheck,
} from "@threadline/application";
import { DeliveryOutcome, Fields } from "@threadline/contracts";
import { badRequest, ThreadlineError, unauthenticated } from "@threadline/domain";
import type { FastifyRequest } from "fastify";
import { CLIENT_DEADLINE_MS } from "../http/deadline.ts";
import type { TypedApp } from "../http/route-schemas.ts";
import { formPayload } from "./form-payload.ts";
import type { PayloadTurns } from "./payload-turns.ts";
import { IN_MEMORY_BYTES, Upload } from "./upload.ts";
import { Uploads } from "./uploads.ts";

// GitHub's own cap is 25 MB of JSON, and a form's escapes make that longer.
export const MAX_BODY_BYTES = 40 * 1024 * 1024;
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
  body: Type.Unknown({ description: "GitHub's payload. A form has it in the field `payload`." }),
  response: { 200: DeliveryOutcome, 202: DeliveryOutcome },
};

/** The signature is this route's only authentication, and it covers the raw bytes. */
export async function githubWebhookReceiver(
  app: TypedApp,
  { context, turns }: { context: Context; turns: PayloadTurns },
): Promise<void> {
  const uploads = new Uploads();
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", (_request, stream, done) => done(null, stream));
  // An unsigned request is refused before its body is read.
  app.addHook("onRequest", async (request) => {
    signatureOf(request);
    if (Number(request.headers["content-length"]) > MAX_BODY_BYTES) throw tooLarge();
  });

  // The schema's verdict waits for the signature's, so that 401 comes before 400.
  app.post("/github/webhook/:workspace", { schema, attachValidation: true }, async (request, reply) => {
    const { params, headers } = request;
    const check = await startSignatureCheck(context, params.workspace);
    const upload = new Upload();
    const ingest = async (): Promise<Outcome> => {
      const body = payloadOf(request, await upload.read());
      assertParsable(body);
      const type = `webhook.${headers["x-github-event"]}`;
      return ingestDelivery(context, params.workspace, { id: headers["x-github-delivery"], type, body });
    };

    try {
      await receive(request, async (chunk) => {
        check.update(chunk);
        if (check.canMatch) await uploads.add(params.workspace, upload, chunk);
      });
      await check.assertMatches(signatureOf(request));
      if (request.validationError) throw explain(request.validationError);
      const outcome = await turns(params.workspace, upload.bytes, ingest);
      reply.code(outcome === "pending" ? 202 : 200).header("cache-control", "private");
      return { outcome };
    } finally {
      await uploads.close(params.workspace, upload);
    }
  });
}

/** Reads the body to its end even if it cannot match, because an early refusal would say which workspaces exist. */
async function receive(request: FastifyRequest, take: (chunk: Buffer) => Promise<void>): Promise<void> {
  const body = request.body as Readable | undefined;
  const deadline = setTimeout(() => request.raw.destroy(), CLIENT_DEADLINE_MS);
  let bytes = 0;
  try {
    for await (const chunk of body?.iterator({ destroyOnReturn: false }) ?? []) {
      bytes += chunk.length;
      if (bytes > MAX_BODY_BYTES) throw tooLarge();
      await take(chunk);
      // Otherwise Node reads 2 MB from each fast sender before it turns to anybody else.
      if (bytes > IN_MEMORY_BYTES) await setImmediate();
    }
  } catch (error) {
    throw request.raw.readableAborted ? badRequest("The delivery was cut short.") : error;
  } finally {
    clearTimeout(deadline);
  }
}

function tooLarge(): ThreadlineError {
  return new ThreadlineError("PAYLOAD_TOO_LARGE", `The request body must be at most ${MAX_BODY_BYTES} bytes.`);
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
  return formPayload(body) ?? body;
}
