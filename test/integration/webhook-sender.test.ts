import { expect, it } from "vitest";
import { guarded } from "../../apps/server/src/webhooks/address-guard.ts";
import { createWebhookSender } from "../../apps/server/src/webhooks/webhook-sender.ts";
import { startReceiver } from "../support/receiver.ts";

const message = { id: "msg_1", body: "{}", secrets: ["whsec_c2VjcmV0"] };
const resolvingTo = (address: string) => async () => [{ address, family: address.includes(":") ? 6 : 4 }];
const toLoopback = resolvingTo("127.0.0.1");
const allowing = () => createWebhookSender(guarded(["127.0.0.1/32"], toLoopback), 300);

// These only classify text from a fake resolver. Nothing connects.
it.each([
  "127.0.0.2",
  "10.0.0.1",
  "172.16.0.1",
  "192.168.0.1",
  "169.254.0.1",
  "100.64.0.1",
  "0.0.0.0",
  "::1",
  "fe80::1",
  "fd00::1",
  "::ffff:10.0.0.1",
  "64:ff9b::a00:1",
  "::a00:1",
])("does not give out %s", async (address) => {
  await expect(guarded(["127.0.0.1/32"], resolvingTo(address))("hook.example")).rejects.toThrow("private");
});

it("gives out a public address", async () => {
  expect(await guarded([], resolvingTo("11.0.0.1"))("hook.example")).toHaveLength(1);
});

it("checks the address when it connects, whatever the name gave at registration", async () => {
  const receiver = await startReceiver();
  let resolve = (): ReturnType<typeof toLoopback> => Promise.reject(new Error("Not there yet"));
  const sender = createWebhookSender(guarded([], () => resolve()));
  const url = `http://hook.example:${receiver.port}`;
  expect(await sender.refusalOf(url)).toBeUndefined();

  resolve = toLoopback;
  for (const target of [
    url,
    receiver.url,
    `http://2130706433:${receiver.port}`,
    `http://[::ffff:127.0.0.1]:${receiver.port}`,
  ]) {
    expect((await sender.send(target, message)).error).toMatch("private, loopback or link-local");
  }
  expect(receiver.requests).toEqual([]);
  expect(await allowing().send(url, message)).toEqual({ status: 200 });
});

it("does not follow a redirect", async () => {
  const target = await startReceiver();
  const redirecting = await startReceiver((response) => response.writeHead(307, { location: target.url }).end());
  expect(await allowing().send(redirecting.url, message)).toEqual({
    status: 307,
    error: "Redirects are not followed.",
  });
  expect(target.requests).toEqual([]);
});

it("takes an upgrade for a failure", async () => {
  const upgrading = await startReceiver((response) =>
    response.writeHead(101, { connection: "upgrade", upgrade: "x" }).end(),
  );
  expect(await allowing().send(upgrading.url, message)).toEqual({ status: 101, error: "It answered 101." });
});

it("gives up on silence, and stops reading a long answer", async () => {
  expect((await allowing().send((await startReceiver(() => {})).url, message)).error).toMatch("no answer");

  const endless = await startReceiver((response) => response.write("x".repeat(100_000)));
  const patient = createWebhookSender(guarded(["127.0.0.1/32"]), 600_000);
  expect(await patient.send(endless.url, message)).toEqual({ status: 200 });
});
