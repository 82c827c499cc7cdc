import { randomBytes } from "node:crypto";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { inMemory, threadline } from "@threadline/server";
import Fastify from "fastify";
import { expect, it, onTestFinished } from "vitest";
import { download, upload } from "../support/file-calls.ts";
import { exportOf, importInto } from "../support/files.ts";
import { RUN_1 } from "../support/fixtures.ts";
import { picture } from "../support/photos.ts";
import { SECRET } from "../support/server.ts";
import { overHttp } from "../support/transports.ts";
import { as, contextOver } from "../support/use-cases.ts";

const CONTENT = randomBytes(3_000_000);

async function mountedIn(app = Fastify({ forceCloseConnections: true })) {
  onTestFinished(() => app.close());
  app.register(threadline, { prefix: "/discuss", persistence: inMemory(), secret: SECRET });
  return `${await app.listen({ host: "127.0.0.1", port: 0 })}/discuss`;
}

it("stores a file that a hook of the host has read first", async () => {
  const app = Fastify({ forceCloseConnections: true });
  app.addHook("preParsing", async (_request, _reply, payload) => Readable.from([await buffer(payload)]));
  const url = await mountedIn(app);
  const file = await upload(url, "acme", CONTENT);
  expect(file).toMatchObject({ size: CONTENT.length });
  expect((await download(url, "acme", file.id)).bytes.equals(CONTENT)).toBe(true);
});

it("exports a large file from memory in short lines", async () => {
  const url = await mountedIn();
  const { id } = await upload(url, "acme", CONTENT);
  await (await overHttp(url, { workspace: "acme" })).createComment({ ...RUN_1, attachments: [id] });
  const file = await exportOf(url, "acme");
  expect(Math.max(...file.split("\n").map(({ length }) => length))).toBeLessThan(600_000);
  await importInto(url, "copy", file);
  expect((await download(url, "copy", id)).bytes.equals(CONTENT)).toBe(true);
});

it("copies one image of a workspace to disk at a time, however many views wait", async () => {
  const context = contextOver(inMemory().stores);
  const bo = as(context, { workspace: "acme", subject: "bo" });
  const base64 = (await picture().png().toBuffer()).toString("base64");
  const { id } = await bo.attachFile({ ...RUN_1, name: "a.png", base64 });
  const { openIntake } = context.attachments;
  const events: string[] = [];
  context.attachments.openIntake = async (workspace) => {
    events.push("open");
    const intake = await openIntake(workspace);
    return { ...intake, close: () => intake.close().then(() => void events.push("close")) };
  };
  await Promise.all([bo.viewAttachment({ id }), bo.viewAttachment({ id })]);
  expect(events).toEqual(["open", "close", "open", "close"]);
});
