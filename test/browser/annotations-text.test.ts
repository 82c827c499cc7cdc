import { expect } from "vitest";
import { RUN_1 } from "../support/fixtures.ts";
import { gate } from "../support/gate.ts";
import {
  addStyles,
  annotated,
  card,
  highlights,
  middleOfWords,
  pins,
  placements,
  redraw,
  selectWords,
} from "./support/annotations.ts";
import { bodies, button, commentBox, editor, isWhole, it, newTab, write } from "./support/browser.ts";
import { ANA, FAULT, INBOX, useHost } from "./support/host.ts";

const { team: t, visit, address } = await useHost();

const LOSS = "<p>train loss fell, test loss rose</p>";
const on = (quote: string, fields = {}, body = `On ${quote}`) =>
  t.post({ body, anchor: { kind: "text", quote, ...fields } });
const stored = async () => (await t.bo.listComments(RUN_1)).comments;
const anchors = () => expect.poll(async () => (await stored()).map(({ anchor }) => anchor));

async function comment(page, body = "Why?") {
  await button(page, "Comment").click();
  await write(await editor(commentBox(page)), body);
  await bodies(page).toEqual([body]);
}

it("comments on a selection, follows it through redraws, and detaches it once it is rewritten", async () => {
  const page = await visit(ANA, annotated(`<div>${LOSS}</div>`));
  const content = page.locator("threadline-annotations > div");
  const markup = () => page.evaluate(() => document.documentElement.outerHTML);
  const before = await markup();
  await page.mouse.dblclick(...(await middleOfWords(page, "loss")));
  await comment(page);
  await anchors().toEqual([
    { kind: "text", quote: "loss", prefix: "train loss fell, test ", suffix: " rose", start: 22 },
  ]);
  await highlights(page).toEqual(["train loss fell, test [loss]"]);
  expect(await markup()).toBe(before);

  await redraw(content, ["p", {}, "A loss above."], ["p", {}, "train loss fell,\n  test l", ["b", {}, "os"], "s rose"]);
  await highlights(page).toEqual(["train loss fell, test [loss]"]);
  await redraw(content, ["p", {}, "train loss fell, test error rose"]);
  await placements(page, ...(await stored())).toEqual(["detached"]);
  await highlights(page).toEqual([]);
  await card(page).getByText("loss", { exact: true }).waitFor();
});

it("quotes what is seen: blocks apart, without hidden text, and within the nearest id", async () => {
  const page = await visit(
    ANA,
    annotated(
      '<p>One<span hidden>secret</span></p><p>t<i>wo</i></p><p data-threadline-anchor="c">Three</p><p>Four</p>',
    ),
  );
  await page.evaluate(() => {
    const [one, two] = document.querySelectorAll("p");
    getSelection().setBaseAndExtent(one, 0, two, 2);
  });
  await comment(page);
  await page.keyboard.press("Escape");
  await page.getByText("Three").click({ clickCount: 3, position: { x: 10, y: 8 } });
  await comment(page, "And?");
  await anchors().toMatchObject([{ quote: "One two" }, { quote: "Three", id: "c", start: 0 }]);
});

it("tells hidden text from text that has gone, and orders the rest as the document does", async () => {
  const threads = [await on("last"), await on("folded"), await on("gone"), await on("loss"), await on("train")];
  const page = await visit(ANA, annotated(`${LOSS}<details><summary>More</summary>folded</details><p>last</p>`));
  await placements(page, ...threads).toEqual([1, "hidden", "detached", "detached", 0]);
  await page.getByText("More").click();
  await placements(page, ...threads).toEqual([2, 1, "detached", "detached", 0]);
});

it("reaches each of overlapping threads, and leaves links their clicks", async () => {
  await on("fell, test loss rose");
  await on("test");
  await on("a link");
  const page = await visit(ANA, annotated(`${LOSS}<p><a href="#went">a link</a></p>`));
  await highlights(page).toHaveLength(3);
  await page.getByText("a link").click();
  expect(page.url()).toMatch(/#went$/);
  await highlights(page, "threadline-active").toEqual(["[a link]"]);
  expect(await card(page).count()).toBe(0);

  await page.mouse.click(...(await middleOfWords(page, "test")));
  await bodies(page).toEqual(["On test"]);
  await card(page).getByText("1 of 2").waitFor();
  await button(page, "Next thread").click();
  await bodies(page).toEqual(["On fell, test loss rose"]);
  await button(page, "Resolve thread").click();
  await card(page).waitFor({ state: "detached" });
  await highlights(page).toHaveLength(2);
});

it("shows the content before its chunk, and a new thread before the server has it", async () => {
  const page = await newTab();
  const chunk = gate();
  await page.route("**/chunks/layer-*", (route) => chunk.opened.then(() => route.continue()));
  await page.route("**/comments", (route) => route.fulfill(FAULT));
  await visit(ANA, annotated(LOSS), page);
  const box = await page.getByText("train loss").boundingBox();
  chunk.open();
  await page.evaluate(selectWords, "fell");
  await button(page, "Comment").click();
  expect(await page.getByText("train loss").boundingBox()).toEqual(box);
  await write(await editor(commentBox(page)), "Why?");
  await highlights(page).toEqual(["train loss [fell]"]);
  await card(page).getByText("Not sent.").waitFor();
  await page.unroute("**/comments");
  await button(page, "Retry").click();
  await bodies(page).toEqual(["Why?"]);
});

it("leaves the host's editor its caret and its keys", async () => {
  await on("fell");
  const page = await visit(ANA, annotated(`<div contenteditable>${LOSS}</div>`));
  await page.evaluate(() => addEventListener("keydown", ({ key }) => (document.title = key)));
  await highlights(page).toHaveLength(1);
  await page.mouse.click(...(await middleOfWords(page, "fell")));
  await bodies(page).toEqual(["On fell"]);
  await page.keyboard.press("Home");
  await page.keyboard.type("So x");
  await highlights(page).toEqual(["So xtrain loss [fell]"]);
  expect(await page.title()).toBe("x");
  await page.mouse.click(...(await middleOfWords(page, "fell")));
  await page.keyboard.type("zz");
  await highlights(page).toEqual([]);
});

const FAR = `${"<p>Filler</p>".repeat(80)}<p id="far">far away</p>`;

it("scrolls to the thread of a link to a reply, of an attribute and of a notification", async () => {
  const root = await on("far away");
  const reply = await t.post({ parentId: root.id, body: "Look, @ana", mentions: ["ana"] });
  const resolved = await on("fell");
  await t.bo.resolveThread({ id: resolved.id });
  const page = await newTab();
  await page.goto(`${await address(ANA, INBOX + annotated(LOSS + FAR))}#comment-${reply.id}`);
  const isFarShown = () =>
    expect.poll(() => page.locator("#far").evaluate((each) => each.getBoundingClientRect().bottom < innerHeight));
  await card(page).locator("article:focus").getByText("Look").waitFor();
  await isFarShown().toBe(true);

  await page.locator("threadline-annotations").evaluate((each, id) => each.setAttribute("comment-id", id), resolved.id);
  await highlights(page, "threadline-active").toEqual(["train loss [fell]"]);
  await isFarShown().toBe(false);
  await button(page, /^Notifications/).click();
  await highlights(page).toEqual(["[far away]"]);
  await button(page, /mentioned you/).click();
  await isFarShown().toBe(true);
  await card(page).getByText("Look").waitFor();
});

it("opens a sheet on a phone, with the text in sight above it", async () => {
  await on("far away");
  const page = await visit(
    ANA,
    annotated(FAR),
    await newTab({ viewport: { width: 360, height: 640 }, hasTouch: true }),
  );
  await addStyles(page, "main { padding-bottom: 100vh }");
  await highlights(page).toHaveLength(1);
  await page.locator("#far").evaluate((each) => each.scrollIntoView(false));
  await page.touchscreen.tap(...(await middleOfWords(page, "far away")));
  await bodies(page).toEqual(["On far away"]);
  const { x, y, width, height } = await card(page).boundingBox();
  expect([x, width, Math.round(y + height)]).toEqual([0, 360, 640]);
  await isWhole(page.locator("#far")).toBe(true);
});

it("works inside a host's shadow root, and clears up when its resource changes or it is removed", async () => {
  await t.post({ resourceId: "2", anchor: { kind: "text", quote: "fell" } });
  const page = await visit(ANA, annotated(LOSS));
  const element = page.locator("threadline-annotations");
  const word = await middleOfWords(page, "rose");
  await element.evaluate((each) => {
    const host = document.createElement("div");
    each.before(host);
    host.attachShadow({ mode: "open" }).append(each);
  });
  await page.mouse.dblclick(...word);
  await comment(page);
  await highlights(page).toEqual(["train loss fell, test loss [rose]"]);
  await element.evaluate((each) => each.setAttribute("resource-id", "2"));
  await highlights(page).toEqual(["train loss [fell]"]);
  expect(await card(page).count()).toBe(0);
  await element.evaluate((each) => each.remove());
  await highlights(page).toEqual([]);
});

it("marks an unfinished thread after a reload, and goes on with it", async () => {
  const page = await visit(ANA, annotated(`${LOSS}<p data-threadline-anchor="c" data-threadline-points>Chart</p>`));
  const draft = async (text) => {
    await (await editor(commentBox(page))).pressSequentially(text);
    await page.keyboard.press("Escape");
    await card(page).waitFor({ state: "detached" });
  };
  await page.evaluate(selectWords, "fell");
  await button(page, "Comment").click();
  await draft("Of the word");
  await page.getByText("Chart").click();
  await draft("Of the spot");
  await page.reload();

  await highlights(page).toEqual(["train loss [fell]"]);
  await pins(page).click();
  await card(page).getByText("Of the spot").waitFor();
  await card(page).getByRole("button", { name: "Comment", exact: true }).click();
  await bodies(page).toEqual(["Of the spot"]);
  await button(page, "Close").click();
  await page.mouse.click(...(await middleOfWords(page, "fell")));
  await card(page).getByText("Of the word").waitFor();
  await button(page, "Close").click();
  await button(page, "Continue your draft").press("Enter");
  await card(page).getByText("Of the word").waitFor();
});

it("keeps a new thread that has only a file open at a stray click", async () => {
  const page = await visit(ANA, annotated(LOSS));
  await page.evaluate(selectWords, "fell");
  await button(page, "Comment").click();
  await (await editor(commentBox(page))).evaluate((field) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File(["1,2"], "loss.csv"));
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await card(page).getByText("loss.csv").first().waitFor();
  await page.mouse.click(2, 500);
  expect(await card(page).count()).toBe(1);
});

it("keeps a thread open that somebody resolves while the user is replying", async () => {
  const [{ id }] = [await on("fell"), await on("rose")];
  const page = await visit(ANA, annotated(LOSS));
  await highlights(page).toHaveLength(2);
  await page.mouse.click(...(await middleOfWords(page, "fell")));
  await card(page).getByText("Leave a reply").click();
  await card(page).locator(".cm-content").pressSequentially("Not yet");
  await t.bo.resolveThread({ id });
  await button(page, "Reopen thread").waitFor();
  await card(page).locator(".cm-content").getByText("Not yet").waitFor();
  await button(page, "Close").click();
  await highlights(page).toHaveLength(1);
});

it("opens a link whose first lookup failed", async () => {
  const { id } = await on("fell");
  const page = await newTab();
  await page.route(`**/comments/${id}`, (route) => route.fulfill(FAULT), { times: 1 });
  await page.goto(`${await address(ANA, annotated(LOSS))}#comment-${id}`);
  await bodies(page).toEqual(["On fell"]);
});

it("counts no linked thread that is resolved as open, and takes it away with the user's access", async () => {
  const [{ id }] = [await on("fell"), await on("rose")];
  await t.bo.resolveThread({ id });
  const page = await newTab();
  await page.goto(`${await address(ANA, annotated(LOSS))}#comment-${id}`);
  await highlights(page).toHaveLength(2);
  await button(page, "1 open thread").waitFor();
  await t.host.setAccess({ resources: [{ ...RUN_1, grants: [{ subject: "bo", role: "member" }] }] });
  await highlights(page).toEqual([]);
  expect(await card(page).count()).toBe(0);
});
