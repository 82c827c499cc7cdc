import type { ElementHandle, Page } from "puppeteer-core";
import { expect } from "vitest";
import { RUN_1 } from "../support/fixtures.ts";
import { annotated, litText, selectWords } from "./support/annotations.ts";
import { pngOf } from "./support/files.ts";
import { bodies, click, find, it, load, pressWithControl } from "./support/firefox.ts";
import { ANA, INBOX, TIMELINE, useHost } from "./support/host.ts";

const { team: t, server, address, token } = await useHost();

const visit = async (content = TIMELINE, fragment = "") => load((await address(ANA, content)) + fragment);
const stored = () => expect.poll(async () => (await t.bo.listComments(RUN_1)).comments);
const topOf = (element: ElementHandle) => element.evaluate((each) => each.getBoundingClientRect().top);

/** Whether each of its corners is on screen, with nothing over it. */
const isWhole = (element: ElementHandle) =>
  expect.poll(() =>
    element.evaluate((each) => {
      const { left, right, top, bottom } = each.getBoundingClientRect();
      const isOnTop = (x: number, y: number) =>
        each.contains((each.getRootNode() as ShadowRoot).elementFromPoint(x, y));
      return [left + 8, right - 8].every((x) => isOnTop(x, top + 8) && isOnTop(x, bottom - 8));
    }),
  );

const focused = (page: Page) =>
  page.evaluateHandle(() => document.activeElement?.shadowRoot?.activeElement ?? document.createElement("p"));
const focusedText = (page: Page) => expect.poll(async () => (await focused(page)).evaluate((each) => each.textContent));

async function postMany(count: number) {
  const ids: string[] = [];
  while (ids.length < count) ids.push((await t.ana.createComment({ ...RUN_1, body: `Number ${ids.length}.` })).id);
  return ids;
}

it("posts what is typed, with a mention from the picker", async () => {
  await t.host.syncMembers({ members: [{ subject: "u_7", name: "Maria Zhang" }] });
  const page = await visit();
  await click("textbox", "Leave a comment…");
  await page.keyboard.type("Check a/c, @Mar");
  await isWhole(await find("option", /Maria Zhang/)).toBe(true);
  await page.keyboard.press("Enter");
  await page.keyboard.type("please");
  await pressWithControl("Enter");
  await bodies().toEqual(["Check a/c, @Maria Zhang please"]);
  await stored().toMatchObject([{ author: "ana", mentions: ["u_7"] }]);
});

it("replies, edits and reacts", async () => {
  const { id } = await t.post();
  const page = await visit();
  await click("button", "Leave a reply…");
  await find("textbox", "Leave a reply…");
  await page.keyboard.type("Frist");
  await click("button", "Reply");
  await bodies().toEqual(["Hello", "Frist"]);

  await click("button", "More actions");
  await click("menuitem", "Edit");
  await find("textbox", "Edit your comment");
  await pressWithControl("a");
  await page.keyboard.type("First");
  await click("button", "Save");
  await bodies().toEqual(["Hello", "First"]);

  await click("button", "Add reaction");
  await click("button", "🎉");
  await find("button", "🎉 1");
  await click("button", "Add reaction");
  await page.keyboard.type("unicorn");
  await click("button", /🦄|unicorn/);
  await stored().toMatchObject([
    { id },
    { parentId: id, body: "First", reactions: [{ emoji: "🎉" }, { emoji: "🦄" }] },
  ]);
});

it("shows another user's comment, edit and deletion live", async () => {
  await visit();
  await find("textbox", "Leave a comment…");
  const { id } = await t.post();
  await bodies().toEqual(["Hello"]);
  await t.bo.editComment({ id, body: "Changed" });
  await bodies().toEqual(["Changed"]);
  await t.bo.deleteComment({ id });
  await bodies().toEqual([]);
});

it("counts a mention on the bell, and marks it in the panel", async () => {
  await visit(INBOX);
  await find("button", "Notifications");
  await t.post({ body: "Look at this", mentions: ["ana"] });
  await click("button", "Notifications, 1 unread");
  await find("button", /mentioned you Look at this/);
  await isWhole(await find("dialog", "Notifications")).toBe(true);
  await click("button", "Mark as read");
  await find("button", "Notifications");
});

it("keeps a draft through a reload", async () => {
  const page = await visit();
  await click("textbox", "Leave a comment…");
  await page.keyboard.type("Half a thought");
  await page.reload();
  await click("textbox", "Leave a comment…");
  await pressWithControl("End");
  await page.keyboard.type(", and the rest");
  await click("button", "Comment");
  await stored().toMatchObject([{ body: "Half a thought, and the rest" }]);
});

it("shows a menu whole in a small modal dialog, which Escape on the menu leaves open", async () => {
  await t.ana.createComment({ ...RUN_1, body: "Mine" });
  const page = await visit(`<dialog>${TIMELINE}</dialog>`);
  await page.$eval("dialog", (dialog) => {
    Object.assign(dialog.style, { width: "320px", height: "120px" });
    dialog.showModal();
  });
  await click("button", "More actions");
  const menu = await find("menu", "More actions");
  await isWhole(menu).toBe(true);

  const isOpen = () => page.$eval("dialog", (dialog) => dialog.open);
  await page.keyboard.press("Escape");
  await expect.poll(() => menu.evaluate((each) => each.isConnected)).toBe(false);
  expect(await isOpen()).toBe(true);
  await page.keyboard.press("Escape");
  await expect.poll(isOpen).toBe(false);
});

it("shows earlier comments without moving those on screen", async () => {
  await postMany(60);
  const page = await visit();
  await bodies().toHaveLength(50);
  const earlier = await find("button", "Show earlier");
  await earlier.scrollIntoView();
  const first = (await page.$("threadline-timeline >>> article")) as ElementHandle;
  const top = await topOf(first);
  await earlier.click();
  await bodies().toHaveLength(60);
  expect(Math.abs((await topOf(first)) - top)).toBeLessThan(2);
});

it("opens a link at its comment, in a page and in the app", async () => {
  const ids = await postMany(60);
  const page = await visit(TIMELINE, `#comment-${ids[8]}`);
  await focusedText(page).toContain("Number 8.");
  await isWhole(await focused(page)).toBe(true);

  await load(`${server.url}/?type=run&id=1#comment-${ids[30]}`);
  await find("link", "API reference");
  await load(`${server.url}/#token=${await token(ANA)}`);
  await focusedText(page).toContain("Number 30.");
  await isWhole(await focused(page)).toBe(true);
});

it("attaches a pasted image, posts it alone, and opens it", async () => {
  const page = await visit();
  const box = await find("textbox", "Leave a comment…");
  await box.evaluate(
    (field, bytes) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([new Uint8Array(bytes)], "loss.png", { type: "image/png" }));
      // Firefox takes no data through the event's constructor.
      const event = new Event("paste", { bubbles: true, cancelable: true });
      field.dispatchEvent(Object.assign(event, { clipboardData }));
    },
    [...(await pngOf(1200, 600))],
  );
  await find("button", "Remove loss.png");
  await click("button", "Comment");
  await stored().toMatchObject([{ body: "", attachments: [{ name: "loss.png", width: 1200 }] }]);
  const widthOf = (selector: string) =>
    expect.poll(async () => (await page.$(`threadline-timeline >>> ${selector}`))?.evaluate((img) => img.naturalWidth));
  await widthOf(".picture img").toBe(960);
  await click("button", "loss.png");
  await widthOf("dialog img").toBe(1200);
  await isWhole(await find("button", "Close")).toBe(true);
});

it("comments on a selection, and puts a pin on its point", async () => {
  await t.post({ anchor: { kind: "point", id: "a", x: 0.5, y: 0.5 } });
  const page = await visit(
    annotated('<p>train loss fell, test loss rose</p><p id="a" data-threadline-anchor="a">Chart</p>'),
  );
  const middleOf = (element: ElementHandle) =>
    element.evaluate((each) => each.getBoundingClientRect().top + each.getBoundingClientRect().height / 2);
  expect(await middleOf(await find("button", "1 open thread: Chart"))).toBeCloseTo(
    await middleOf(await page.$("#a")),
    0,
  );
  await page.evaluate(selectWords, "loss");
  await click("button", "Comment");
  await click("textbox", "Leave a comment…");
  await page.keyboard.type("Why?");
  await pressWithControl("Enter");
  await stored().toMatchObject([{}, { body: "Why?", anchor: { quote: "loss", start: 22 } }]);
  await expect.poll(() => page.evaluate(litText)).toEqual(["train loss fell, test [loss]"]);
  await isWhole(await find("dialog", "Discussion")).toBe(true);
});
