import type { OutgoingHttpHeaders } from "node:http";
import { seqOfCursor } from "@threadline/application";
import { StreamQuery } from "@threadline/contracts";
import { badRequest, invalidField, ResourceAccessPolicy } from "@threadline/domain";
import type { FastifyInstance } from "fastify";
import { readQuery } from "../http/read-input.ts";
import { validateInput } from "../operations/validate-input.ts";
import type { Service } from "../service.ts";

export function addStreamRoute(app: FastifyInstance, { streams: hub, admit }: Service): void {
  app.get("/changes/stream", { exposeHeadRoute: false }, async (request, reply) => {
    // A pipelined request has no socket until those before it end, and would never be heard to close.
    if (!reply.raw.socket) throw badRequest("A stream cannot be pipelined behind another request.");
    await admit(request.threadlineCaller);
    const query: { after?: string; resource?: string[] } = readQuery(request.url, StreamQuery.properties);
    validateInput(StreamQuery, query);
    // An empty entry stands for an empty list: the caller's own notifications alone.
    query.resource &&= query.resource.filter(Boolean);
    if (query.resource?.some((pattern) => !ResourceAccessPolicy.isPattern(pattern))) {
      throw invalidField("resource", 'takes entries such as "run:42" and "dataset:acme/*"');
    }
    // A client that reconnects sends the URL that it began with, and a newer cursor in the header.
    const resumed = request.headers["last-event-id"];
    const [field, cursor] = resumed ? ["Last-Event-ID", String(resumed)] : ["after", query.after];
    const after = cursor === undefined ? undefined : seqOfCursor(cursor, field);
    const chosen = query.resource && ResourceAccessPolicy.scopeOf(query.resource);

    await hub.open({ caller: request.threadlineCaller, chosen, after }, () =>
      reply.hijack().raw.writeHead(200, {
        ...(reply.getHeaders() as OutgoingHttpHeaders),
        "content-type": "text/event-stream",
        "cache-control": "private, no-store, no-transform",
        "x-accel-buffering": "no",
      }),
    );
  });
  app.addHook("preClose", async () => hub.stop());
}
