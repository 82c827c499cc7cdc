import type { Readable } from "node:stream";
import { openAttachment, openLinkedAttachment, uploadAttachment } from "@threadline/application";
import { badRequest, MEGABYTE, PermissionPolicy } from "@threadline/domain";
import type { FastifyRequest } from "fastify";
import { ByteBudget, overShare } from "../http/byte-budget.ts";
import { CLIENT_DEADLINE_MS } from "../http/deadline.ts";
import type { TypedApp } from "../http/route-schemas.ts";
import type { Service } from "../service.ts";
import { downloadSchema, linkSchema, uploadSchema } from "./attachment-schemas.ts";
import { downloadBudget } from "./download-budget.ts";
import { sendFile } from "./send-file.ts";

// Uploads wait on disk. One workspace gets half of this many of the largest.
const UPLOADS_ON_DISK = 160;
// A small one takes a connection and buffers all the same.
const LEAST_SHARE_BYTES = 8 * MEGABYTE;

interface Options {
  service: Service;
  identify(request: FastifyRequest): Promise<void>;
}

/** These carry bytes, so they are not in the operation table. The same rules admit and authorize them. */
export async function attachmentRoutes(app: TypedApp, { service, identify }: Options): Promise<void> {
  const { context, admit, limitWrites } = service;
  const { fileBytes } = context.attachments.limits;
  const disk = new ByteBudget(UPLOADS_ON_DISK * Math.max(fileBytes, LEAST_SHARE_BYTES));
  const takeShare = downloadBudget();
  const method: ["GET", "HEAD"] = ["GET", "HEAD"];

  async function onRequest(request: FastifyRequest): Promise<void> {
    await identify(request);
    await admit(request.threadlineCaller);
  }

  // The body is the file, whatever type it is said to have, even a malformed one.
  async function ignoreType({ headers }: FastifyRequest): Promise<void> {
    delete headers["content-type"];
  }

  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", (_request, payload, done) => done(null, payload));

  app.post("/attachments", { schema: uploadSchema, onRequest: [onRequest, ignoreType] }, async (request, reply) => {
    const { threadlineCaller: caller, query, headers, raw } = request;
    PermissionPolicy.assertGranted(caller, "comments:write");
    await limitWrites(caller);
    const size = headers["content-length"] === undefined ? undefined : Number(headers["content-length"]);
    // A host's hook may have put another stream in place of the request's. An empty body has none.
    const body = (request.body as Readable | undefined) ?? raw;
    const holding = disk.open(caller.workspace);

    async function* chunks(): AsyncGenerator<Buffer> {
      const share = Math.max(size ?? fileBytes, LEAST_SHARE_BYTES);
      if (!disk.hasRoom(caller.workspace, share)) throw overShare("uploads");
      holding.add(share);
      const silence = setTimeout(() => {
        raw.destroy();
        body.destroy();
      }, CLIENT_DEADLINE_MS);
      try {
        for await (const chunk of body.iterator({ destroyOnReturn: false })) {
          silence.refresh();
          yield chunk;
        }
      } catch {
        throw badRequest("The upload was cut short.");
      } finally {
        clearTimeout(silence);
      }
    }

    const attachment = await uploadAttachment(context, caller, query, { size, chunks }).finally(holding.release);
    return reply.code(201).header("cache-control", "private").send(attachment);
  });

  app.route({
    method,
    url: "/attachments/:id",
    schema: downloadSchema,
    onRequest,
    async handler({ threadlineCaller: caller, params, query }, reply) {
      PermissionPolicy.assertGranted(caller, "comments:read");
      const file = await openAttachment(context, caller, { ...params, ...query });
      takeShare(reply, file);
      return sendFile(reply, file, "private, no-cache");
    },
  });

  app.route({
    method,
    url: "/attachments/:id/content",
    schema: linkSchema,
    async handler({ params, query }, reply) {
      const file = await openLinkedAttachment(context, { ...params, ...query });
      takeShare(reply, file);
      return sendFile(reply, file, `private, max-age=${file.secondsLeft}`);
    },
  });
}
