import type { Page } from "playwright-core";
import { expect } from "vitest";
import { RUN_1 } from "../support/fixtures.ts";
import { gate } from "../support/gate.ts";
import {
  bodies,
  button,
  choose,
  commentBox,
  comments,
  editor,
  it,
  newTab,
  requestsOf,
  typedIn,
} from "./support/browser.ts";
import { ANA, BO, FAULT, TIMELINE, useHost } from "./support/host.ts";

const { team: t, visit, address, token } = await useHost();
const FACES = '<threadline-presence resource-type="run" resource-id="1"></threadline-presence>';

const threads = (page: Page) => page.locator("threadline-thread-view");
const lines = (scope) => expect.poll(() => scope.locator("[part=typing], [part=working]").allTextContents());
const here = () =>
  expect.poll(async () => (await t.host.getPresence(RUN_1)).present.map(({ subject }) => subject).sort());

it("lists who is here for the keyboard, with one announcement and one stream", async () => {
  for (const name of ["Cy", "Di", "Ed", "Bot"]) {
    const client = await t.as({ sub: name.toLowerCase(), name, agent: name === "Bot" });
    await client.setPresence({ ...RUN_1, state: "viewing" });
  }
  const page = await newTab();
  const requests = requestsOf(page);
  await visit(ANA, FACES + TIMELINE + TIMELINE, page);
  const faces = button(page, "5 people here: Bot (Agent), Cy, Di, Ed, +1 more");
  await faces.press("Enter");
  const list = page.getByRole("dialog", { name: "5 people here" });
  await list.and(page.locator(":focus")).waitFor();
  const rows = (await list.getByRole("listitem").allInnerTexts()).map((row) => row.replace(/\s+/g, " "));
  expect(rows).toEqual(["Bot Agent", "Cy", "Di", "Ed", "Ana You"]);
  await page.keyboard.press("Escape");
  await faces.and(page.locator(":focus")).waitFor();
  expect([/\/presence$/, /stream/].map((path) => requests.filter((url) => path.test(url)).length)).toEqual([1, 1]);
});

it("shows typing where it happens and moves nothing, until the text is emptied or posted", async () => {
  await t.post();
  await t.post();
  const [ana, bo] = [await visit(ANA), await visit(BO)];
  // Without this timer, no pause can be what ends it.
  await bo.evaluate(() => {
    const set = setTimeout;
    window.setTimeout = (run, ms, ...rest) => (ms === 4_000 ? 0 : set(run, ms, ...rest));
  });
  const before = await commentBox(ana).boundingBox();
  await button(bo, "Leave a reply…").first().click();
  const reply = await editor(bo.getByRole("textbox", { name: "Leave a reply…" }));
  await reply.fill("Yes");
  await lines(threads(ana).first()).toEqual(["Bo is typing…"]);
  expect(await commentBox(ana).boundingBox()).toEqual(before);
  await lines(bo).toEqual([]);
  await reply.press("Control+a");
  await reply.press("Backspace");
  await lines(ana).toEqual([]);

  await (await editor(commentBox(bo))).fill("New");
  await (await t.as({ sub: "cy", name: "Cy" })).setPresence({ ...RUN_1, state: "typing", ttl: 60 });
  await lines(ana).toEqual(["Bo and Cy are typing…"]);
  await lines(threads(ana)).toEqual([]);
  await commentBox(bo).press("Control+Enter");
  await lines(ana).toEqual(["Cy is typing…"]);
  await here().toEqual(["ana", "bo", "cy"]);
});

it("does not take a restored draft or an edit for typing", async () => {
  await (await t.as(ANA)).createComment({ ...RUN_1, body: "Mine" });
  const page = await visit(ANA);
  await commentBox(page).fill("Kept");
  await page.goto("about:blank");
  const states: string[] = [];
  page.on("request", (request) => request.method() === "PUT" && states.push(request.postDataJSON().state));
  await visit(ANA, TIMELINE, page);
  await typedIn(await editor(commentBox(page))).toBe("Kept");
  await choose(comments(page), "Edit");
  await comments(page).getByRole("textbox").fill("Changed");
  await comments(page).getByRole("textbox").press("Control+Enter");
  await bodies(page).toEqual(["Changed"]);
  await expect.poll(() => states).toEqual(["viewing"]);
});

it("shows an agent's work as plain text under a thread on its own, until it replies", async () => {
  const { id } = await t.post();
  const page = await visit(ANA, `<threadline-thread thread-id="${id}"></threadline-thread>`);
  const agent = await t.as({ sub: "bot", name: "Bot", agent: true });
  for (const text of ["Reading the logs…", "<b>Nearly</b> **there**"]) {
    await agent.setPresence({ ...RUN_1, threadId: id, state: "working", text });
    await lines(page).toEqual([`Bot ${text}`]);
  }
  expect(await page.locator("[role=status], [role=alert], [aria-live]").filter({ hasText: "Nearly" }).count()).toBe(0);
  await agent.createComment({ ...RUN_1, parentId: id, body: "Done" });
  await lines(page).toEqual([]);
  await here().toEqual(["ana"]);
});

it("leaves at once when the page is left, closed or emptied, across origins", async () => {
  const page = await visit(ANA);
  await here().toEqual(["ana"]);
  await page.goto(await address(ANA, ""));
  await here().toEqual([]);
  await page.goBack();
  await here().toEqual(["ana"]);
  await page.locator("threadline-timeline").evaluate((timeline) => timeline.remove());
  await here().toEqual([]);
  await visit(ANA, FACES, page);
  await here().toEqual(["ana"]);
  await page.close({ runBeforeUnload: true });
  await here().toEqual([]);
});

it.each([
  ["its code never comes", "**/chunks/presence-*", () => gate().opened],
  ["its code cannot be loaded", "**/chunks/presence-*", (route) => route.abort()],
  ["its requests fail", "**/presence", (route) => route.fulfill(FAULT)],
])("works without a word when %s", async (_how, url, handle) => {
  await t.post();
  const page = await newTab();
  await page.route(url, handle);
  await visit(ANA, FACES + TIMELINE, page);
  await commentBox(page).fill("Fine");
  await commentBox(page).press("Control+Enter");
  await bodies(page).toEqual(["Hello", "Fine"]);
  expect(
    await page
      .getByText(/Retry|Reconnecting/)
      .filter({ visible: true })
      .count(),
  ).toBe(0);
});

it("loads and sends nothing with presence off, and takes the host's strings when it is on", async () => {
  await t.bo.setPresence({ ...RUN_1, state: "typing", ttl: 60 });
  const page = await newTab();
  const requests = requestsOf(page);
  await visit(undefined, FACES + TIMELINE, page);
  const provider = page.locator("threadline-provider");
  await provider.evaluate(
    (element, token) => {
      element.setAttribute("presence", "off");
      Object.assign(element, { token, strings: { typing: (_names, count) => `${count} schreibt` } });
    },
    await token(ANA),
  );
  await commentBox(page).fill("Unseen");
  await commentBox(page).press("Control+Enter");
  await bodies(page).toEqual(["Unseen"]);
  expect(requests.join()).not.toContain("presence");
  await provider.evaluate((element) => element.removeAttribute("presence"));
  await lines(page).toEqual(["1 schreibt"]);
  await here().toEqual(["ana", "bo"]);
  await provider.evaluate((element) => element.setAttribute("presence", "off"));
  await lines(page).toEqual([]);
  await here().toEqual(["bo"]);
});
