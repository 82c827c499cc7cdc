import type { OutgoingHttpHeaders } from "node:http";
import { Type } from "@sinclair/typebox";
import { positionOfCursor } from "@threadline/application";
import { StreamQuery } from "@threadline/contracts";
import { badRequest, invalidField, ResourceAccessPolicy } from "@threadline/domain";
import type { FastifyReply, FastifyRequest } from "fastify";
import { whoMay } from "../http/operation-schema.ts";
import { RawAnswer, type TypedApp } from "../http/route-schemas.ts";
import type { Service } from "../service.ts";

const schema = {
  operationId: "streamChanges",
  summary: "Follow the change log as Server-Sent Events",
  description: whoMay("comments:read"),
  tags: ["changes"],
  querystring: StreamQuery,
  headers: Type.Object({
    "last-event-id": Type.Optional(Type.String({ description: "The last event's id. It wins over `after`." })),
  }),
  response: {
    200: RawAnswer(
      "The data of a `change` event is a Change, with what `include` adds. That of `ready`, `heartbeat`, `reset`, `expired` and `end` is `{cursor}`. That of `presence` is the answer of GET /presence, with `resourceType` and `resourceId`.",
      "text/event-stream",
    ),
  },
};

export function addStreamRoute(app: TypedApp, { streams: hub, admit }: Service): void {
  async function onRequest(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    // A pipelined request has no socket until those before it end, so we would never learn that it had closed.
    if (!reply.raw.socket) throw badRequest("A stream cannot be pipelined behind another request.");
    await admit(request.threadlineCaller);
  }

  app.get("/changes/stream", { schema, onRequest, exposeHeadRoute: false }, async (request, reply) => {
    // `resource=` with no value chooses no resources, which leaves only the caller's own notifications.
    const patterns = request.query.resource?.filter(Boolean);
    if (patterns?.some((pattern) => !ResourceAccessPolicy.isPattern(pattern))) {
      throw invalidField("resource", 'takes entries such as "run:42" and "dataset:acme/*"');
    }
    // A client that reconnects sends the URL that it began with, and a newer cursor in the header.
    const resumed = request.headers["last-event-id"];
    const [field, cursor] = resumed ? ["Last-Event-ID", resumed] : ["after", request.query.after];
    const after = cursor === undefined ? undefined : positionOfCursor(cursor, field);
    const chosen = patterns && ResourceAccessPolicy.scopeOf(patterns);
    const { include, until } = request.query;

    await hub.open({ caller: request.threadlineCaller, chosen, after, include, until }, () =>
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
