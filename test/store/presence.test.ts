import { EVERY_RESOURCE, presenceOf } from "@threadline/store";
import { expect, it } from "vitest";
import { RUN_1 } from "../support/fixtures.ts";
import { device } from "./support/device.ts";
import { stateOf, useHost } from "./support/host.ts";

const { server, t, token, newDevice, loaded } = useHost();

async function enter(sub: string, options = {}) {
  const tab = newDevice().newTab({ token: await token(sub), ...options });
  const presence = tab.show(presenceOf(tab.session, RUN_1));
  const people = () => expect.poll(() => presence.getState().people.map(({ subject }) => subject));
  return { ...tab, presence, people };
}

it("has a person with two tabs there once, until both close", async () => {
  const [ana, first, second] = [await enter("ana"), await enter("bo"), await enter("bo")];
  for (const { presence } of [first, second]) await stateOf(presence).toMatchObject({ total: 2 });
  await ana.people().toEqual(["bo", "ana"]);
  const typing = setInterval(first.presence.type, 100);
  await stateOf(ana.presence).toMatchObject({ total: 2, typing: [{ person: { subject: "bo" } }] });
  clearInterval(typing);
  first.close();
  await stateOf(ana.presence).toMatchObject({ total: 2, typing: [] });
  second.close();
  await ana.people().toEqual(["ana"]);
});

it("knows who is there when it starts after a timeline, with no request and no new stream", async () => {
  await t.bo.setPresence({ ...RUN_1, state: "working", text: "Reading" });
  const tab = newDevice().newTab({ token: await token("ana") });
  await loaded(tab);
  await expect.poll(() => tab.session.presenceFeed.getState().heard.size).toBe(1);
  const presence = tab.show(presenceOf(tab.session, RUN_1));
  expect(presence.getState().working).toMatchObject([{ text: "Reading" }]);
  await stateOf(presence).toMatchObject({ total: 2 });
  const paths = tab.requests.filter((each) => /presence/.test(each)).map((each) => each.split("?")[0]);
  expect(paths).toEqual(["GET /changes/stream", "PUT /presence"]);
});

it("drops those who left between two polls", async () => {
  await t.bo.setPresence({ ...RUN_1, state: "viewing" });
  let setPoll = (_pollMs: number) => {};
  const watchStreamSlot = (_url, _signal, onChange) => (setPoll = onChange);
  const tab = device(() => server.url).newTab({ token: await token("ana"), platform: { watchStreamSlot } });
  // With the user there too, the new connection would replace what the old one said.
  tab.route(/^PUT \/presence/, async () => Response.json({}));
  const presence = tab.show(presenceOf(tab.session, RUN_1));
  await stateOf(presence).toMatchObject({ total: 1 });
  tab.route(/stream/, (send) => t.bo.clearPresence(RUN_1).then(send));
  setPoll(50);
  await stateOf(presence).toMatchObject({ total: 0 });
});

it("knows who is there again when its page comes back, though nothing has changed", async () => {
  const pages = [];
  await enter("ana");
  const ana = await enter("ana", { platform: { watchPage: (_signal, events) => pages.push(events) } });
  await ana.people().toEqual(["ana"]);
  for (const page of pages) page.onClose?.();
  expect(ana.presence.getState().total).toBe(0);
  for (const page of pages) page.onReturn();
  await ana.people().toEqual(["ana"]);
});

it("asks when the stream cannot name its resource", async () => {
  await t.bo.setPresence({ ...RUN_1, state: "typing" });
  const tab = newDevice().newTab({ token: await token("ana") });
  const watching = new AbortController();
  tab.session.watch(watching.signal, { resource: EVERY_RESOURCE, onChange() {} });
  await stateOf(tab.show(presenceOf(tab.session, RUN_1))).toMatchObject({ typing: [{ person: { subject: "bo" } }] });
  watching.abort();
});

it("shows nobody without access, and the present state when access is back", async () => {
  const allow = (...subjects: string[]) =>
    t.host.setAccess({ resources: [{ ...RUN_1, grants: subjects.map((subject) => ({ subject, role: "member" })) }] });
  await t.bo.setPresence({ ...RUN_1, state: "typing", ttl: 60 });
  const ana = await enter("ana");
  await ana.people().toEqual(["bo", "ana"]);
  await allow("bo");
  await ana.people().toEqual([]);
  await t.bo.setPresence({ ...RUN_1, state: "working", text: "Meanwhile" });
  await allow("ana", "bo");
  await stateOf(ana.presence).toMatchObject({ total: 2, typing: [], working: [{ text: "Meanwhile" }] });
});

it("sends nothing while it is off, and catches up when it is turned on", async () => {
  await t.bo.setPresence({ ...RUN_1, state: "viewing" });
  const ana = await enter("ana", { presence: "off" });
  await loaded(ana);
  ana.presence.type();
  await expect.poll(() => ana.requests.join()).toContain("stream");
  expect(ana.requests.join()).not.toContain("presence");
  ana.session.turnPresence("on");
  await ana.people().toEqual(["bo", "ana"]);
});
