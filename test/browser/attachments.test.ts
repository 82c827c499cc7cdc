import { readFileSync } from "node:fs";
import { createClient } from "@threadline/client";
import axe from "axe-core";
import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";
import { RUN_1 } from "../support/fixtures.ts";
import { gate } from "../support/gate.ts";
import { button, choose, commentBox, comments, editor, it, newTab, requestsOf, typedIn } from "./support/browser.ts";
import { give, imageFile, pick, pngOf, textFile } from "./support/files.ts";
import { ANA, BO, TIMELINE, useHost } from "./support/host.ts";

const { team: t, server, token, visit } = await useHost();
const UPLOAD = /\/attachments\?/;

const stored = () => expect.poll(async () => (await t.bo.listComments(RUN_1)).comments);
const uploads = (page: Page) => page.locator("[part=upload]");
const composer = (page: Page) => page.locator(".composer").last();
const widthOf = (image: Locator) => expect.poll(() => image.evaluate((each) => each.naturalWidth));

async function postFiles(files: Record<string, Uint8Array | string>, body = "", claims = BO) {
  const client = createClient({ url: server.url, token: await token(claims) });
  const uploaded = Object.entries(files).map(([name, file]) => client.upload({ ...RUN_1, name, file }));
  return client.createComment({ ...RUN_1, body, attachments: (await Promise.all(uploaded)).map(({ id }) => id) });
}

async function downloaded(page: Page, from: Locator) {
  const [download] = await Promise.all([page.waitForEvent("download"), from.click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

it("loads nothing for files on a page without any", async () => {
  await t.post();
  const tab = await newTab();
  const requests = requestsOf(tab);
  await editor(commentBox(await visit(ANA, TIMELINE, tab)));
  expect(requests.filter((url) => /files|attachments/.test(url))).toEqual([]);
  expect(await tab.evaluate(() => indexedDB.databases())).toEqual([]);
});

it("attaches what is pasted before the editor has loaded, dropped or picked, and posts it without text", async () => {
  const tab = await newTab();
  await tab.route(/chunks\/editor/, () => {});
  const page = await visit(ANA, TIMELINE, tab);
  await give(commentBox(page), "paste", [await imageFile("loss.png")]);
  await give(commentBox(page), "dragover", [textFile("a.csv")]);
  await page.locator('[data-drop="Drop files to attach"]').waitFor();
  await give(commentBox(page), "drop", [textFile("a.csv")]);
  await page.locator("[data-drop]").waitFor({ state: "detached" });
  await pick(composer(page), [textFile("b.txt")]);
  await button(page, "Remove b.txt").waitFor();
  await commentBox(page).press("Control+Enter");
  await stored().toMatchObject([{ body: "", attachments: [{ width: 1200 }, { name: "a.csv" }, { name: "b.txt" }] }]);
  await widthOf(comments(page).locator(".picture img")).toBe(960);
  expect(await uploads(page).count()).toBe(0);
});

it("pastes spreadsheet cells as text, and a copied or dropped file as a file alone", async () => {
  const page = await visit(ANA);
  const box = await editor(commentBox(page));
  const cells = { "text/plain": "1\t2", "text/html": "<table><tr><td>1</td><td>2</td></tr></table>" };
  await give(box, "paste", [await imageFile("image.png")], cells);
  await give(box, "paste", [await imageFile("loss.png")], { "text/plain": "loss.png" });
  await give(box, "drop", [textFile("a.txt", "Words")]);
  await button(page, "Remove a.txt").waitFor();
  expect(await uploads(page).locator("bdi").allInnerTexts()).toEqual(["loss.png", "a.txt"]);
  await typedIn(box).toBe("1\t2");
});

it("cancels and retries an upload, and takes it up again after a reload", async () => {
  const page = await visit(ANA);
  await page.route(UPLOAD, () => {});
  await pick(composer(page), [textFile("a.txt", "Kept")]);
  await page.getByRole("progressbar", { name: "a.txt" }).waitFor();
  await button(page, "Cancel a.txt").click();
  await button(page, "Retry a.txt").click();
  await page.getByRole("progressbar").waitFor();
  const keptCount = () =>
    page.evaluate(async () => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const database = await done(indexedDB.open("threadline-files"));
      return done(database.transaction("threadline-files").objectStore("threadline-files").count());
    });
  await expect.poll(keptCount).toBe(1);
  await page.goto("about:blank");
  await page.unroute(UPLOAD);
  await page.goBack();
  await button(page, "Remove a.txt").waitFor();
  await expect.poll(keptCount).toBe(0);
  await button(page, "Comment").click();
  await stored().toMatchObject([{ attachments: [{ name: "a.txt", size: 4 }] }]);
});

it("says what is too large or too many, and sends the text once the file is removed", async () => {
  const page = await visit(ANA);
  await commentBox(page).evaluate((field) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(26 * 2 ** 20)], "big.bin"));
    field.dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer }));
  });
  await page.getByText("Over the 25 MB limit", { exact: true }).waitFor();
  const ten = Array.from({ length: 10 }, (_, n) => textFile(`${n}.txt`));
  await pick(composer(page), ten);
  await page.getByText("A comment can have up to 10 files.").waitFor();
  await commentBox(page).fill("Logs");
  await button(page, "Comment").click();
  await page.getByText("Not sent. A file is not attached.").waitFor();
  await button(page, "Remove big.bin").click();
  await button(page, "Retry").click();
  await stored().toMatchObject([{ body: "Logs", attachments: { length: 9 } }]);
});

it("adds and drops files in an edit, which survives a reload", async () => {
  await postFiles({ "a.txt": "a", "b.txt": "b" }, "Mine", ANA);
  const page = await visit(ANA);
  await choose(comments(page), "Edit");
  await pick(comments(page), [textFile("c.txt")]);
  await button(page, "Remove a.txt").click();
  await button(page, "Remove c.txt").waitFor();
  await page.reload();
  await button(page, "Save").click();
  await stored().toMatchObject([{ body: "Mine", attachments: [{ name: "b.txt" }, { name: "c.txt" }] }]);
  await button(page, "Download c.txt 1 byte").waitFor();
  expect(await uploads(page).count()).toBe(0);
});

it("saves an edit without text over a newer version, once it has asked", async () => {
  const { id } = await postFiles({ "a.txt": "a" }, "Mine", ANA);
  const page = await visit(ANA);
  await choose(comments(page), "Edit");
  await (await editor(comments(page).getByRole("textbox"))).fill("");
  await t.ana.editComment({ id, body: "Elsewhere" });
  await button(page, "Save").click();
  await page.getByText("save again to replace it").waitFor();
  await button(page, "Save").click();
  await stored().toMatchObject([{ body: "", attachments: [{ name: "a.txt" }] }]);
});

it("gets a new link for an image whose link has failed", async () => {
  await postFiles({ "a.png": await pngOf(300, 200) });
  const tab = await newTab();
  await tab.route(/variant=preview/, (route) => route.fulfill({ status: 404 }), { times: 1 });
  await widthOf((await visit(ANA, TIMELINE, tab)).locator(".picture img")).toBe(300);
});

it("keeps each file's space before anything loads, and asks in one request for those near the screen", async () => {
  const png = await pngOf(1200, 600);
  await postFiles({ "far.png": png });
  await t.post({ body: "Long\n\n".repeat(150) });
  const { id } = await postFiles({ "a.png": png, "b.png": await pngOf(10, 900), "c.txt": "c" }, "Near");
  const tab = await newTab();
  const chunk = gate();
  const asked: string[][] = [];
  await tab.route(/chunks\/files/, (route) => chunk.opened.then(() => route.continue()));
  tab.on("request", (request) => /links$/.test(request.url()) && asked.push(request.postDataJSON().ids));
  const page = await visit(ANA, TIMELINE.replace(">", ` comment-id="${id}">`), tab);
  await page.locator(".linked-to").waitFor();
  const boxes = () =>
    page
      .locator(".picture, .file")
      .evaluateAll((all) => all.map((each) => [each.offsetTop, each.offsetLeft, each.offsetHeight]));
  const before = await boxes();
  chunk.open();
  await expect.poll(() => page.locator(".picture img").count()).toBe(2);
  expect(await boxes()).toEqual(before);
  expect(asked.map((ids) => ids.length)).toEqual([2]);
  await button(page, "far.png").scrollIntoViewIfNeeded();
  await widthOf(button(page, "far.png").locator("img")).toBe(960);
});

it("opens images full size an hour later, by keyboard and touch, without loading the small ones again", async () => {
  const png = await pngOf(1200, 600);
  const { id } = await postFiles({ "a.png": png, "b.png": await pngOf(300, 200) });
  const page = await visit(ANA, TIMELINE, await newTab({ hasTouch: true }));
  await expect.poll(() => page.locator(".picture img").count()).toBe(2);
  const sources = () => page.locator(".picture img").evaluateAll((all) => all.map((each) => each.src));
  const before = await sources();
  await page.clock.setFixedTime(Date.now() + 3_600_000);
  await page.route(
    (url) => url.search !== "" && before.some((old) => old.startsWith(url.href)),
    (route) => route.abort(),
  );
  await t.bo.addReaction({ id, emoji: "👍" });
  await page.locator(".reactions").waitFor();

  await button(page, "a.png").press("Enter");
  const dialog = page.getByRole("dialog");
  await widthOf(dialog.getByRole("img", { name: "a.png" })).toBe(1200);
  await page.evaluate(axe.source);
  expect((await page.evaluate(() => window.axe.run())).violations).toEqual([]);
  expect(await downloaded(page, button(dialog, "Download"))).toMatchObject({ name: "a.png" });
  await page.keyboard.press("ArrowRight");
  await widthOf(dialog.getByRole("img", { name: "b.png" })).toBe(300);
  const touch = await page.context().newCDPSession(page);
  for (const [type, x] of [["touchStart", 300], ["touchMove", 400], ["touchMove", 500], ["touchEnd"]] as const) {
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints: x ? [{ x, y: 300 }] : [] });
  }
  await dialog.getByText("1 of 2").waitFor();
  await page.keyboard.press("Escape");
  await button(page, "a.png").and(page.locator(":focus")).waitFor();
  expect(await sources()).toEqual(before);

  await button(page, "b.png").click();
  await t.bo.deleteComment({ id });
  await dialog.waitFor({ state: "detached" });
});

it("shows any name as text, downloads the file, and passes axe", async () => {
  const name = "<img src=x onerror=alert(1)> تقرير.html";
  await postFiles({ [name]: "<script>alert(1)</script>", "a.png": await pngOf(300, 200) });
  const page = await visit(ANA);
  const file = button(page, `Download ${name} 25 bytes`);
  expect(await file.locator("bdi").innerText()).toBe(name);
  expect(String((await downloaded(page, file)).bytes)).toBe("<script>alert(1)</script>");
  await pick(composer(page), [await imageFile("b.png")]);
  await uploads(page).locator("img").waitFor();
  await page.evaluate(axe.source);
  expect((await page.evaluate(() => window.axe.run())).violations).toEqual([]);
});
