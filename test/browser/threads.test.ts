import axe from "axe-core";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { RUN_1 } from "../support/fixtures.ts";
import { annotated, card } from "./support/annotations.ts";
import { bodies, button, commentBox, it, newTab, requestsOf, typedIn, write } from "./support/browser.ts";
import { ANA, FAULT, INBOX, TIMELINE, useHost } from "./support/host.ts";

const { team: t, visit, address } = await useHost();
const PANEL = '<threadline-threads resource-type="run" resource-id="1"></threadline-threads>';
const quoting = (quote: string, start = 0) => t.post({ body: `On ${quote}`, anchor: { kind: "text", quote, start } });
const quotes = (page: Page) => expect.poll(() => page.locator("[part=quote], [part=anchor-label]").allInnerTexts());
const row = (page: Page, quote: string) => page.locator(".summary", { hasText: quote });
const replyBox = (page: Page) => page.getByRole("textbox", { name: "Leave a reply…" });

it("shows a thread's anchor in a timeline, folded and unsent too, and in the inbox", async () => {
  const { id } = await quoting("<b>test loss</b>");
  await t.post({ parentId: id, mentions: ["ana"] });
  await t.bo.resolveThread({ id });
  await t.post({ anchor: { kind: "point", id: "chart", x: 0, y: 0 } });
  const page = await visit(
    ANA,
    `${TIMELINE}<threadline-thread hide-quote thread-id="${id}"></threadline-thread>${INBOX}`,
  );
  await expect.poll(() => page.locator(".fold").count()).toBe(2);
  await quotes(page).toEqual(["<b>test loss</b>", "Pin on chart"]);
  await page.route("**/comments", (route) => route.fulfill(FAULT));
  await page.evaluate(`const provider = document.querySelector("threadline-provider");
    provider.strings = { anchorLabel: ({ id }) => id.toUpperCase() };
    provider.session.outbox.add({ ...${JSON.stringify(RUN_1)}, anchor: { kind: "text", quote: "unsent" } }, "Hm");`);
  await button(page, /^Notifications/).click();
  await quotes(page).toEqual(["<b>test loss</b>", "CHART", "unsent", "<b>test loss</b>"]);
});

it("filters a timeline by anchor and metadata, and keeps a draft for each filter", async () => {
  await t.post({ body: "Of b", anchor: { kind: "element", id: "b" }, metadata: { step: 3 } });
  const page = await visit(ANA, TIMELINE.replace(">", ' anchor-id="a">'));
  const set = (fields: object) =>
    page.locator("threadline-timeline").evaluate((element, given) => void Object.assign(element, given), fields);
  await commentBox(page).fill("For a");
  await bodies(page).toEqual([]);
  await set({ anchorId: "b", metadata: { step: 3 } });
  await bodies(page).toEqual(["Of b"]);
  await typedIn(commentBox(page)).toBe("");
  await write(commentBox(page), "For b");
  await bodies(page).toEqual(["Of b", "For b"]);
  await set({ anchorId: "a", metadata: null });
  await typedIn(commentBox(page)).toBe("For a");
});

it("lists threads by where they start, and loads one only when it is opened", async () => {
  await t.post({ anchor: { kind: "element", id: "cell" } });
  const { id } = await quoting("second", 50);
  await t.post({ body: "Not anchored" });
  const page = await newTab();
  const requests = requestsOf(page);
  await visit(ANA, PANEL, page);
  await quotes(page).toEqual(["second", "On cell"]);
  await quoting("first", 5);
  await quotes(page).toEqual(["first", "second", "On cell"]);
  expect(requests.filter((url) => /\/comments|around=/.test(url))).toEqual([]);

  await row(page, "second").click();
  await button(page, "Leave a reply…").click();
  await write(replyBox(page), "Agreed");
  await bodies(page).toEqual(["On second", "Agreed"]);
  await button(page, "Resolve thread").click();
  await quotes(page).toEqual(["first", "On cell"]);
  await row(page, "On cell").and(page.locator(":focus")).waitFor();
  await button(page, "Resolved").click();
  await row(page, "2 comments").click();
  await bodies(page).toEqual(["On second", "Agreed"]);
  await t.bo.reopenThread({ id });
  await page.getByText("No resolved threads").waitFor();
});

it("works by keyboard, and passes axe", async () => {
  for (const [start, quote] of ["one", "two", "three"].entries()) await quoting(quote, start);
  const page = await visit(ANA, PANEL);
  await button(page, "Resolved").focus();
  for (const key of ["Tab", "End", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await bodies(page).toEqual(["On two"]);
  await page.evaluate(axe.source);
  expect((await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }))).violations).toEqual([]);
  await button(page, "Leave a reply…").press("Escape");
  await bodies(page).toEqual([]);
  await row(page, "two").and(page.locator(":focus")).waitFor();
});

it("keeps a thread that is resolved under somebody who is writing in it", async () => {
  const { id } = await quoting("one");
  const page = await visit(ANA, PANEL);
  await row(page, "one").click();
  await button(page, "Leave a reply…").click();
  await replyBox(page).fill("Wait");
  await t.bo.resolveThread({ id });
  await button(page, "Open 0").waitFor();
  await typedIn(replyBox(page)).toBe("Wait");
});

it("opens the thread of a link or a notification, resolved or not", async () => {
  const { id } = await quoting("done");
  const reply = await t.post({ parentId: id, body: "Linked" });
  await t.bo.resolveThread({ id });
  await t.post({ parentId: (await quoting("open")).id, body: "Look", mentions: ["ana"] });
  const page = await newTab();
  await page.goto(`${await address(ANA, INBOX + PANEL)}#comment-${reply.id}`);
  await page.locator(".linked-to", { hasText: "Linked" }).waitFor();
  await button(page, /^Notifications/).click();
  await button(page, /mentioned you/).click();
  await bodies(page).toEqual(["On open", "Look"]);
});

it("follows the document's order, and points at the same thread as the document", async () => {
  const on = (id: string) => t.post({ body: `About ${id}`, anchor: { kind: "element", id } });
  await quoting("a sentence that has gone");
  for (const id of ["filtered", "last", "first"]) await on(id);
  const quoted = await quoting("the loss rose sharply");
  const cells =
    '<p data-threadline-anchor="first">1</p><p>Then <b>the loss rose sharply</b>.</p><p data-threadline-anchor="last">2</p>';
  const page = await visit(ANA, annotated(cells) + PANEL);
  const subjects = () => expect.poll(() => page.locator(".subject .about, .subject .tag").allInnerTexts());
  const away = ["On filtered", "Hidden", "a sentence that has gone", "Detached"];
  await subjects().toEqual(["On first", "the loss rose sharply", "On last", ...away]);

  await row(page, "loss rose").hover();
  await expect
    .poll(() => page.evaluate('[...CSS.highlights.get("threadline-active")].join()'))
    .toBe("the loss rose sharply");
  await row(page, "On last").click();
  await button(page, "Leave a reply…").click();
  await replyBox(page).fill("Typing");
  await page.evaluate('document.querySelector("p").before(document.querySelector("p:last-child"))');
  await subjects().toEqual(["On last", "On first", "the loss rose sharply", ...away]);
  await page.keyboard.type(" on");
  await typedIn(replyBox(page)).toBe("Typing on");

  await page.locator("b").hover();
  await page.locator("[part~=hovered]", { hasText: "loss rose" }).waitFor();
  await page.evaluate(`location.hash = "comment-${quoted.id}"`);
  await page.locator("[part~=active]", { hasText: "loss rose" }).waitFor();
  await bodies(page).toEqual(["On the loss rose sharply"]);
});

it("opens a thread at its anchor when the way there takes the panel off screen", async () => {
  await quoting("the loss rose sharply");
  const phone = await newTab({ viewport: { width: 360, height: 640 }, hasTouch: true });
  await visit(ANA, annotated(`<p>Then the loss rose sharply.</p>${"<p>More</p>".repeat(80)}`) + PANEL, phone);
  await row(phone, "loss rose").tap();
  await card(phone).getByText("On the loss rose sharply").waitFor();
  await bodies(phone).toHaveLength(1);
});
