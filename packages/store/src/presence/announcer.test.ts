import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { createSession } from "../session/session.ts";
import { Announcer } from "./announcer.ts";

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

const wait = (seconds: number) => vi.advanceTimersByTimeAsync(seconds * 1000);

/** A user who begins to view at second 0. Each request is noted with its second. */
async function viewing(answer = async (): Promise<Response> => Response.json({})) {
  const sent: string[] = [];
  const pages: { onReturn(): void; onClose?(): void }[] = [];
  const fetch = async (url, { method, body, keepalive }) => {
    if (url.endsWith("/me")) return Response.json({ workspace: "w", subject: "ana", hasPresence: true });
    const { state = keepalive ? "gone" : method, threadId = "" } = JSON.parse(body ?? "{}");
    sent.push(`${Date.now() / 1000} ${state} ${threadId}`.trim());
    return answer();
  };
  const platform = { watchPage: (_signal, events) => void pages.push(events) };
  const session = createSession({ url: "http://threadline.test", token: "token", fetch, platform });
  await session.ready();
  const announcer = new Announcer(session, { resourceType: "run", resourceId: "1" });
  announcer.setViewing(true);
  await wait(1);
  const fire = (name: "onReturn" | "onClose") => {
    for (const page of pages) page[name]?.();
  };
  return { announcer, session, sent, fire };
}

it("renews every 45 seconds, until the last view has gone", async () => {
  const { announcer, sent } = await viewing();
  await wait(90);
  announcer.setViewing(false);
  await wait(100);
  expect(sent).toEqual(["0 viewing", "45 viewing", "90 viewing", "91 gone"]);
});

it("says nothing when one view takes another's place", async () => {
  const { announcer, sent } = await viewing();
  announcer.setViewing(false);
  announcer.setViewing(true);
  await wait(5);
  expect(sent).toEqual(["0 viewing"]);
});

it("tells of typing every five seconds, and of its end after a pause", async () => {
  const { announcer, sent } = await viewing();
  for (let key = 0; key < 29; key++) {
    announcer.type("t1");
    await wait(0.25);
  }
  await wait(10);
  expect(sent).toEqual(["0 viewing", "1 typing t1", "6 typing t1", "11 typing t1", "12 viewing"]);
});

it("spaces its requests when a box is filled and emptied fast, and ends on the truth", async () => {
  const { announcer, sent } = await viewing();
  for (let round = 0; round < 10; round++) {
    announcer.type(undefined);
    await wait(0.02);
    announcer.stopTyping();
    await wait(0.02);
  }
  await wait(5);
  expect(sent).toEqual(["0 viewing", "1 typing", "1.5 viewing"]);
});

it("leaves a closing page without waiting for an answer, and comes back with it", async () => {
  const { sent, fire } = await viewing(() =>
    Date.now() === 0 ? new Promise(() => {}) : Promise.resolve(Response.json({})),
  );
  fire("onClose");
  await wait(100);
  fire("onReturn");
  await wait(1);
  expect(sent).toEqual(["0 viewing", "1 gone", "101 viewing"]);
});

it("renews at once on a return to a tab whose timers were held", async () => {
  const { sent, fire } = await viewing();
  vi.setSystemTime(200_000);
  fire("onReturn");
  await wait(1);
  expect(sent).toEqual(["0 viewing", "200 viewing"]);
});

it.each([
  ["UNAVAILABLE", ["0 viewing", "45 viewing"]],
  ["RATE_LIMITED", ["0 viewing", "45 viewing"]],
  ["NOT_FOUND", ["0 viewing"]],
] as const)("stays online after %s, and tries no harder", async (code, expected) => {
  const { sent, session } = await viewing(async () =>
    Response.json({ code, message: "No.", data: { retryAfterSeconds: 1 } }, { status: 400 }),
  );
  await wait(46);
  expect([sent, session.getState().status]).toEqual([expected, "online"]);
});

it("does not give up on a refusal that is older than the session's news", async () => {
  const { sent, session } = await viewing(async () => {
    await new Promise((resolve) => setTimeout(resolve, 2_000));
    return Response.json({ code: "NOT_FOUND", message: "No." }, { status: 404 });
  });
  session.configure({ token: "another" });
  await wait(46);
  expect(sent).toEqual(["0 viewing", "2 viewing"]);
});

it("leaves when it is turned off, and then sends nothing", async () => {
  const { announcer, session, sent } = await viewing();
  session.turnPresence("off");
  announcer.type("t1");
  await wait(100);
  expect(sent).toEqual(["0 viewing", "1 gone"]);
});
