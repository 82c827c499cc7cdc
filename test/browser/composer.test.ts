import type { Page } from "playwright-core";
import { describe, expect } from "vitest";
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
  write,
} from "./support/browser.ts";
import { example } from "./support/examples.ts";
import { BO, TIMELINE, useHost } from "./support/host.ts";

const { team: t, visit } = await useHost();
const stored = async () => (await t.bo.listComments(RUN_1)).comments;
const EDITOR = "**/chunks/editor-*";

/** A page whose editor arrives when the test lets it. */
async function visitSlowly() {
  const page = await visit(BO);
  const chunk = gate();
  await page.route(EDITOR, (route) => chunk.opened.then(() => route.continue()));
  return { page, box: commentBox(page), chunk };
}

async function compose(page: Page, text: string) {
  const input = await page.context().newCDPSession(page);
  await input.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  return input;
}

describe("loading the editor", () => {
  it("asks for no chunk before it is needed", async () => {
    await t.post({ body: "No `block` here" });
    const page = await newTab();
    const requests = requestsOf(page);
    const chunks = () =>
      requests.flatMap((url) => /chunks\/(?!placement|comment-parts|presence)(.*)-/.exec(url)?.[1] ?? []);
    await visit(BO, TIMELINE, page);
    await bodies(page).toHaveLength(1);
    await page.waitForTimeout(200);
    expect(chunks()).toEqual([]);
    await commentBox(page).hover();
    await button(page, "Bold").waitFor();
    await write(commentBox(page), "At 10:30:45\n```\nplain\n```");
    await button(comments(page), "Copy code").waitFor();
    await page.waitForTimeout(200);
    expect(chunks()).toEqual(["editor", "floating-ui.dom", "code-blocks"]);
  });

  it("keeps the text, the selection, the focus and the layout, and can undo what came before", async () => {
    const { page, box, chunk } = await visitSlowly();
    await box.pressSequentially("One\ntwo three");
    for (let count = 0; count < 5; count++) await page.keyboard.press("Shift+ArrowLeft");
    const layout = () => Promise.all([box, button(page, "Comment")].map((each) => each.boundingBox()));
    const before = await layout();
    chunk.open();
    await button(page, "Bold").waitFor();
    expect(await layout()).toEqual(before);
    expect(await page.getByRole("textbox").and(page.locator('[part="input"]:focus')).count()).toBe(1);
    expect(await page.getByRole("textbox", { includeHidden: true }).count()).toBe(1);
    for (const key of ["Shift+ArrowLeft", "!"]) await page.keyboard.press(key);
    await typedIn(box).toBe("One\ntwo!");
    for (const key of ["Control+z", "Control+z"]) await page.keyboard.press(key);
    await typedIn(box).toBe("");
  });

  it("loses no keystroke of somebody who types through it", async () => {
    const { page, box, chunk } = await visitSlowly();
    const text = "The quick brown fox jumps over the lazy dog. ".repeat(4);
    await box.pressSequentially("So: ");
    chunk.open();
    let typed = "So: ";
    do {
      await page.keyboard.type(text);
      typed += text;
    } while ((await page.locator("textarea").count()) > 0);
    await typedIn(box).toBe(typed);
  });

  it("opens the picker for what was typed before", async () => {
    await t.host.syncMembers({ members: [{ subject: "u1", name: "Quentin" }] });
    const { page, box, chunk } = await visitSlowly();
    await box.pressSequentially("Ask @que");
    chunk.open();
    await page.getByRole("option", { name: "Quentin" }).click();
    await typedIn(box).toBe("Ask @Quentin ");
  });

  it("waits for the end of a composition", async () => {
    const { page, box, chunk } = await visitSlowly();
    await box.focus();
    const input = await compose(page, "ni");
    chunk.open();
    await (await page.waitForResponse(EDITOR)).finished();
    await page.waitForTimeout(300);
    expect(await page.locator("textarea").count()).toBe(1);
    await input.send("Input.insertText", { text: "你" });
    await button(page, "Bold").waitFor();
    await typedIn(box).toBe("你");
  });

  it("posts without it if it fails, and tries again at the next focus", async () => {
    const page = await visit(BO);
    await page.route(EDITOR, (route) => route.abort());
    await write(commentBox(page), "Plain");
    await bodies(page).toEqual(["Plain"]);
    await page.unrouteAll();
    await commentBox(page).blur();
    await editor(commentBox(page));
    await page.keyboard.press("Control+z");
    await typedIn(commentBox(page)).toBe("");
  });
});

it.for(["textarea", "editor"])("sends nothing while an input method is composing in the %s", async (kind) => {
  const { page, box, chunk } = await visitSlowly();
  if (kind === "editor") chunk.open();
  await (kind === "editor" ? editor(box) : box.focus());
  const input = await compose(page, "ni");
  for (const modifiers of [0, 2])
    await input.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", modifiers });
  await input.send("Input.insertText", { text: "你" });
  await typedIn(box).toBe("你");
  expect(await page.getByRole("article").count()).toBe(0);
});

it("counts emoji as the server does, and scrolls a long text", async () => {
  const page = await visit(BO);
  const box = await editor(commentBox(page));
  await write(box, "😀".repeat(10_001));
  await page.getByText("1 character too many").waitFor();
  expect(await button(page, "Comment").isDisabled()).toBe(true);
  expect((await page.locator(".field").boundingBox())?.height).toBe(360);
  await page.keyboard.press("Backspace");
  await page.getByText("0 characters left").waitFor();
  await box.press("Meta+Enter");
  await expect.poll(async () => (await stored()).map(({ body }) => [...body].length)).toEqual([10_000]);
});

it("keeps its keys from a page that has shortcuts, and lets Tab leave", async () => {
  const page = await visit(BO);
  await page.evaluate(() => {
    const shortcut = (event: KeyboardEvent) => {
      const isTyping = event.target.isContentEditable || event.target.matches("input, textarea");
      if (!isTyping && "c/".includes(event.key)) event.preventDefault();
    };
    for (const capture of [true, false]) addEventListener("keydown", shortcut, { capture });
  });
  await (await editor(commentBox(page))).pressSequentially("check a/c");
  await typedIn(commentBox(page)).toBe("check a/c");
  for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await bodies(page).toEqual(["check a/c"]);
});

it("shows a quotation that is added from outside, and cannot undo what has been sent", async () => {
  await t.post({ body: "Really?" });
  const page = await visit(BO);
  await button(page, "Leave a reply…").click();
  const box = await editor(page.getByRole("textbox", { name: "Leave a reply…" }));
  await page.keyboard.type("Well");
  await choose(comments(page), "Quote reply");
  await page.keyboard.type("Yes");
  await typedIn(box).toBe("Well\n\n> Really?\n\nYes");
  await page.keyboard.press("Control+Enter");
  await bodies(page).toHaveLength(2);
  for (const key of ["Control+z", "Control+z", "x"]) await page.keyboard.press(key);
  await typedIn(box).toBe("x");
});

it("keeps what is typed during a slow save, and saves it next without a conflict", async () => {
  await t.post({ body: "One" });
  const page = await visit(BO);
  await choose(comments(page), "Edit");
  const box = await editor(comments(page).getByRole("textbox"));
  const answer = gate();
  await page.route("**/comments/*", (route) => answer.opened.then(() => route.continue()));
  await page.keyboard.type(" two");
  await button(page, "Save").click();
  await page.keyboard.type(" three");
  answer.open();
  await expect.poll(() => button(page, "Save").isEnabled()).toBe(true);
  expect(await stored()).toMatchObject([{ body: "One two" }]);
  await box.press("Control+Enter");
  await bodies(page).toEqual(["One two three"]);
});

it("leaves the source as it was through two edits", async () => {
  await t.host.syncMembers({ members: [{ subject: "auth0|1", name: "Ana" }] });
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
});

it("posts from the element in the docs, and takes no text along to another resource", async () => {
  const page = await visit(BO, example("docs/composer.md", "html"));
  const box = await editor(page.getByRole("textbox", { name: "What went wrong?" }));
  await write(box, "It timed out");
  await expect.poll(stored).toMatchObject([{ body: "It timed out" }]);
  await page.keyboard.type("About run 1");
  const move = (id: string) =>
    page.locator("threadline-composer").evaluate((composer, next) => composer.setAttribute("resource-id", next), id);
  await move("2");
  await page.keyboard.press("Control+z");
  await typedIn(box).toBe("");
  await move("1");
  await typedIn(box).toBe("About run 1");
});

it("posts once on a double click, and keeps the caret for the next comment", async () => {
  const page = await visit(BO);
  await (await editor(commentBox(page))).fill("Once");
  await page.route("**/comments", () => {});
  await button(page, "Comment").click();
  await page.getByText("Sending…").waitFor();
  await button(page, "Comment").click({ force: true });
  await page.keyboard.type("Next");
  await typedIn(commentBox(page)).toBe("Next");
  expect(await page.getByRole("article").count()).toBe(1);
});
