import { ImportQuery, MemberRef } from "@threadline/contracts";
import { notFound, PermissionPolicy, unavailable } from "@threadline/domain";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { readQuery } from "../http/read-input.ts";
import { validateInput } from "../operations/validate-input.ts";
import type { Service } from "../service.ts";
import { importFile } from "./import-file.ts";
import { Spool } from "./spool.ts";

// Each export holds a database connection while it is written.
const EXPORTS_AT_ONCE = 2;

/** These carry files, so they are not in the operation table. The same rules admit and authorize them. */
export async function transferRoutes(app: FastifyInstance, { service }: { service: Service }): Promise<void> {
  const { context, admit } = service;
  let exporting = 0;

  app.addHook("onRequest", async ({ threadlineCaller: caller }, reply) => {
    await admit(caller);
    PermissionPolicy.assertGranted(caller, "workspace:manage");
    reply.header("cache-control", "private");
  });
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", (_request, _body, done) => done(null));

  /** Written to disk first, so the snapshot lasts only as long as the database takes, however slow the download. */
  async function sendExport(request: FastifyRequest, reply: FastifyReply, subject?: string): Promise<FastifyReply> {
    if (exporting >= EXPORTS_AT_ONCE) throw unavailable("Other exports are being written. Try again shortly.");
    exporting += 1;
    let spool: Spool | undefined;
    try {
      const file = await Spool.open();
      spool = file;
      await context.transfer.read(request.threadlineCaller.workspace, subject, async (records) => {
        // A mistyped name must not pass for a backup.
        if (records.some((each) => each.type === "end" && each.records === 1))
          throw notFound(`Nothing is stored ${subject ? "about this person" : "in this workspace"}.`);
        await file.write(records);
      });
      return reply.type("application/x-ndjson").header("content-length", file.bytes).send(file.read());
    } catch (error) {
      await spool?.close();
      throw error;
    } finally {
      exporting -= 1;
    }
  }

  app.get("/workspace/export", { exposeHeadRoute: false }, (request, reply) => sendExport(request, reply));

  app.get<{ Params: { subject: string } }>("/members/:subject/export", { exposeHeadRoute: false }, (request, reply) => {
    validateInput(MemberRef, request.params);
    return sendExport(request, reply, request.params.subject);
  });

  app.post("/workspace/import", async (request) => {
    const query = readQuery(request.url, ImportQuery.properties);
    validateInput(ImportQuery, query);
    return importFile(
      context,
      request.threadlineCaller,
      request.raw.iterator({ destroyOnReturn: false }),
      query.dryRun === true,
    );
  });
}
