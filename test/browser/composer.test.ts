import { expect } from "vitest";
import { RUN_1 } from "../support/fixtures.ts";
import { gate } from "../support/gate.ts";
import { bodies, button, choose, commentBox, comments, it, newTab, write } from "./support/browser.ts";
import { ANA, BO, FAULT, TIMELINE, useHost } from "./support/host.ts";

const { team: t, visit } = await useHost();
const stored = async () => (await t.bo.listComments(RUN_1)).comments;
const MEMBERS = [
  { subject: "auth0|1", name: "Ana" },
  { subject: "auth0|2", name: "Anb" },
  { subject: "cy", name: "Cy" },
];

it("picks people by keyboard, after Chinese text too, showing names and sending subjects", async () => {
  await t.host.syncMembers({ members: MEMBERS });
  const page = await visit(BO);
  const box = commentBox(page);
  await box.pressSequentially("请看@an");
  await expect.poll(() => page.getByRole("option").locator(".name").allInnerTexts()).toEqual(["Ana", "Anb"]);
  for (const key of ["ArrowDown", "Enter"]) await box.press(key);
  expect(await box.inputValue()).toBe("请看@Anb ");
  await button(page, "Preview").click();
  expect(await page.locator(".composer .mention").innerText()).toBe("@Anb");
  await button(page, "Comment").click();
  await bodies(page).toEqual(["请看@Anb"]);
  expect(await stored()).toMatchObject([{ body: "请看@auth0|2", mentions: ["auth0|2"] }]);

  // With the answer for "@c" still on its way, Enter must not pick the first answer for "@".
  await box.pressSequentially("@");
  await expect.poll(() => page.getByRole("option").count()).toBe(3);
  expect((await page.getByRole("listbox").boundingBox())?.y).toBeGreaterThanOrEqual(0);
  await page.route("**/members?*", () => {});
  for (const key of ["c", "Enter"]) await box.press(key);
  expect(await box.inputValue()).toBe("@Cy ");
});

it("sends nothing while an input method is composing, and counts emoji as the server does", async () => {
  const page = await visit(BO);
  const box = commentBox(page);
  await box.focus();
  const keyboard = await page.context().newCDPSession(page);
  await keyboard.send("Input.imeSetComposition", { text: "ni", selectionStart: 2, selectionEnd: 2 });
  for (const modifiers of [0, 2])
    await keyboard.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", modifiers });
  await keyboard.send("Input.insertText", { text: "你" });
  expect(await box.inputValue()).toBe("你");

  await write(box, "😀".repeat(10_001));
  await page.getByText("1 character too many").waitFor();
  expect(await button(page, "Comment").isDisabled()).toBe(true);
  await box.fill("😀".repeat(10_000));
  await page.getByText("0 characters left").waitFor();
  await box.press("Meta+Enter");
  await expect.poll(async () => (await stored()).map(({ body }) => [...body].length)).toEqual([10_000]);
});

it("shows a comment at once, and keeps a failed one through a reload for a retry", async () => {
  const page = await visit(BO);
  const other = await visit(BO, TIMELINE, await page.context().newPage());
  await commentBox(other).waitFor();
  const answer = gate();
  await page.route("**/comments", (route) => answer.opened.then(() => route.fulfill(FAULT)));
  await write(commentBox(page), "Keep me");
  await page.getByRole("article").filter({ hasText: "Sending…" }).getByText("Keep me").waitFor();
  answer.open();
  await page.getByText("Not sent.").waitFor();
  await write(commentBox(other), "From another tab");
  await bodies(other).toEqual(["From another tab"]);

  await page.unrouteAll();
  await page.reload();
  await button(page, "Retry").click();
  await bodies(page).toEqual(["From another tab", "Keep me"]);
  expect(await page.getByRole("article").count()).toBe(2);
});

it("cannot post twice when the answer is lost", async () => {
  const page = await newTab();
  await page.route("**/changes/stream*", () => {});
  await page.route("**/comments", (route) => route.fetch().then(() => route.abort()));
  await visit(BO, TIMELINE, page);
  await write(commentBox(page), "Once");
  await page.getByText("Not sent.").waitFor();
  await page.unroute("**/comments");
  await button(page, "Retry").click();
  await bodies(page).toEqual(["Once"]);
  expect(await stored()).toHaveLength(1);
});

it("stops calling a comment unsent when the stream brings it", async () => {
  const page = await visit(BO);
  await page.route("**/comments", (route) => route.fetch().then(() => route.fulfill(FAULT)));
  await write(commentBox(page), "Once");
  await bodies(page).toEqual(["Once"]);
  expect(await page.getByRole("article").count()).toBe(1);
});

it("keeps drafts through a reload, for each user", async () => {
  await t.post();
  const page = await visit(BO);
  const replyBox = page.getByRole("textbox", { name: "Leave a reply…" });
  await commentBox(page).fill("Half a thought");
  await button(page, "Leave a reply…").click();
  await replyBox.fill("Half a reply");
  await visit(ANA, TIMELINE, page);
  expect([await commentBox(page).inputValue(), await replyBox.count()]).toEqual(["", 0]);
  await visit(BO, TIMELINE, page);
  expect([await commentBox(page).inputValue(), await replyBox.inputValue()]).toEqual([
    "Half a thought",
    "Half a reply",
  ]);
});

it("keeps the draft of the second of two tabs that edit one version", async () => {
  await t.post();
  const first = await visit(BO);
  const second = await visit(BO, TIMELINE, await first.context().newPage());
  for (const page of [first, second]) await choose(comments(page), "Edit");
  await write(comments(first).getByRole("textbox"), "First");
  await bodies(first).toEqual(["First"]);
  await write(comments(second).getByRole("textbox"), "Second");
  await second.getByText("changed somewhere else").waitFor();
  expect(await comments(second).getByRole("textbox").inputValue()).toBe("Second");
  expect(await stored()).toMatchObject([{ body: "First" }]);
  await button(second, "Save").click();
  await bodies(first).toEqual(["Second"]);
});

it("leaves the source as it was through two edits, and shows its history", async () => {
  await t.host.syncMembers({ members: MEMBERS });
  const source = "`Map<K, V> && ok` @auth0|1";
  await t.post({ body: source });
  const page = await visit(BO);
  for (const shown of ["Map<K, V> && ok @Ana !", "Map<K, V> && ok @Ana ! !"]) {
    await choose(comments(page), "Edit");
    await page.keyboard.type(" !");
    await button(page, "Save").click();
    await bodies(page).toEqual([shown]);
  }
  expect(await stored()).toMatchObject([{ body: `${source} ! !`, version: 3 }]);
  await button(page, "edited").click();
  await expect.poll(() => page.locator(".history .body").count()).toBe(2);
  await button(page, "Remove earlier versions").click();
  await page.getByText("have been removed").waitFor();
});
