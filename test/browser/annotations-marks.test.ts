import axe from "axe-core";
import { expect } from "vitest";
import { RUN_1 } from "../support/fixtures.ts";
import {
  addStyles,
  annotated,
  badges,
  card,
  distance,
  highlights,
  pins,
  placements,
  redraw,
  selectWords,
  type Tree,
} from "./support/annotations.ts";
import { bodies, button, commentBox, editor, it, newTab, write } from "./support/browser.ts";
import { example } from "./support/examples.ts";
import { ANA, useHost } from "./support/host.ts";

const { team: t, visit, address } = await useHost();

const anchors = () => expect.poll(async () => (await t.bo.listComments(RUN_1)).comments.map(({ anchor }) => anchor));
const onCell = (id: string, body = "Hello") => t.post({ body, anchor: { kind: "element", id } });
const rows = (...ids: string[]) => ids.map((id): Tree => ["p", { "data-threadline-anchor": id, id }, "loss"]);

const CHART = `<section><header>Sticky</header><div id="chart" data-threadline-anchor="chart" data-threadline-points><i></i></div></section>`;
const CHART_STYLES = `section { display: flex; width: 60vw; height: 220px; overflow: auto; }
  header { position: sticky; left: 0; z-index: 1; flex: 0 0 100px; background: white; }
  #chart { position: relative; flex: 0 0 90vw; height: 300px; }
  i { position: absolute; left: 25%; top: 40%; width: 2px; height: 2px; margin: -1px; }`;

it("follows an id as rows are inserted, sorted and filtered", async () => {
  const threads = [
    await onCell("a"),
    await onCell("a"),
    await t.post({ anchor: { kind: "text", quote: "loss", id: "b" } }),
  ];
  const page = await visit(ANA, annotated("<div></div>"));
  const list = page.locator("threadline-annotations > div");
  await placements(page, ...threads).toEqual(["hidden", "hidden", "hidden"]);
  for (const [ids, expected] of [
    [
      ["a", "b"],
      [0, 0, 1],
    ],
    [
      ["c", "b", "d", "a"],
      [1, 1, 0],
    ],
  ]) {
    await redraw(list, ...rows(...ids));
    await placements(page, ...threads).toEqual(expected);
    const { y } = await page.locator("#a").boundingBox();
    await expect.poll(async () => (await badges(page).boundingBox())?.y).toBeCloseTo(y + 2, 0);
    expect(await page.evaluate(() => [...CSS.highlights.get("threadline")][0].startContainer.parentElement.id)).toBe(
      "b",
    );
  }
  expect(await badges(page).innerText()).toBe("2");
  await redraw(list, ...rows("c"));
  await placements(page, ...threads).toEqual(["hidden", "hidden", "hidden"]);
  await badges(page).waitFor({ state: "detached" });
  await highlights(page).toEqual([]);
});

it("works as its guide says", async () => {
  const page = await visit(ANA, example("docs/annotations.md", "html").replace('src="chart.png"', ""));
  await page.evaluate(`const showRow = (id) => (document.title = id); ${example("docs/annotations.md", "js")}`);
  for (const id of ["row-7/accuracy", "row-8"])
    await t.post({ resourceId: "42", body: id, anchor: { kind: "element", id } });
  const row = (name: RegExp) => page.locator("threadline-threads").getByRole("button", { name });
  await row(/row-7/).hover();
  await page.locator(".badge.lit").waitFor();
  await row(/row-8/).click();
  await expect.poll(() => page.title()).toBe("row-8");
  expect(await card(page).count()).toBe(0);
});

it("asks a virtual list for a row that a link wants, and scrolls to it when it comes", async () => {
  const { id } = await onCell("row-900");
  const page = await newTab();
  await page.addInitScript(() =>
    addEventListener("threadline-reveal", ({ detail }) => (document.title = detail.anchor.id)),
  );
  await page.goto(`${await address(ANA, annotated("<div></div>"))}#comment-${id}`);
  await expect.poll(() => page.title()).toBe("row-900");
  await card(page).getByText("is not shown").waitFor();
  await redraw(
    page.locator("threadline-annotations > div"),
    ...rows(...Array.from({ length: 100 }, (_, n) => `row-${801 + n}`)),
  );
  await badges(page).waitFor();
  await bodies(page).toEqual(["Hello"]);
});

it("keeps a pin within 2 px, and hides it under a sticky column or out of its scroller", async () => {
  await t.post({ anchor: { kind: "point", id: "chart", x: 0.25, y: 0.4 } });
  const page = await visit(ANA, annotated(CHART));
  const isOnItsPoint = () => distance(pins(page), page.locator("#chart i")).toBeLessThan(2);
  const scroll = (left: number, top = 0) =>
    page.locator("section").evaluate((each, to) => each.scrollTo(to), { left, top });
  await addStyles(page, CHART_STYLES);
  await isOnItsPoint();
  for (const [hiding, showing] of [
    [[340], [200]],
    [
      [0, 0],
      [50, 60],
    ],
  ]) {
    await scroll(...hiding);
    if (!hiding[0]) await addStyles(page, "section { height: 100px }");
    await pins(page).waitFor({ state: "hidden" });
    await scroll(...showing);
    await isOnItsPoint();
  }
  await addStyles(page, "section { height: 300px }");
  await page.setViewportSize({ width: 900, height: 700 });
  await isOnItsPoint();
  for (const rule of [
    "html { zoom: 1.25 }",
    "main { transform: translate(20px, 30px) scale(0.8) }",
    "section { zoom: 0.9 }",
    "#chart { rotate: 12deg; scale: 0.9 -0.8 }",
    "main { rotate: -8deg }",
  ]) {
    await addStyles(page, rule);
    await isOnItsPoint();
  }
  await pins(page).click();
  await bodies(page).toEqual(["Hello"]);
  const pin = await pins(page).boundingBox();
  await expect.poll(async () => Math.abs((await card(page).boundingBox()).x - pin.x - pin.width - 8)).toBeLessThan(8);
});

it("starts a thread on a cell by touch, and a pin by a click but not by a drag", async () => {
  const page = await visit(
    ANA,
    annotated(`<p data-threadline-anchor="a">Cell</p>${CHART}`),
    await newTab({ hasTouch: true }),
  );
  await addStyles(page, `${CHART_STYLES} #chart { scale: 0.9 }`);
  await page.getByText("Cell").tap();
  await button(page, "New thread").tap();
  await write(await editor(commentBox(page)), "One");
  await bodies(page).toEqual(["One"]);
  await button(page, "Close").tap();

  const { x, y } = await page.locator("#chart i").boundingBox();
  await page.mouse.move(x + 40, y);
  await page.mouse.down();
  await page.mouse.move(x, y);
  await page.mouse.up();
  expect(await card(page).count()).toBe(0);
  await page.mouse.click(x + 1, y + 1);
  await (await editor(commentBox(page))).fill("Two");
  // A stray click does not lose it.
  await page.getByText("Sticky").click();
  await commentBox(page).press("Control+Enter");
  await anchors().toEqual([
    { kind: "element", id: "a" },
    { kind: "point", id: "chart", x: expect.closeTo(0.25), y: expect.closeTo(0.4) },
  ]);
  await button(page, "1 open thread: Cell").tap();
  await bodies(page).toEqual(["One"]);
});

it("makes and reaches each kind of thread by keyboard, with two tab stops", async () => {
  const page = await visit(
    ANA,
    `${annotated(`<p>train loss fell</p><p data-threadline-anchor="a">Cell</p>${CHART}`)}<a href="#">After</a>`,
  );
  await addStyles(page, `${CHART_STYLES} section { overflow: clip }`);
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const hasFocus = (locator) => locator.and(page.locator(":focus")).waitFor();
  const choose = button(page, "Choose what to comment on");
  await choose.waitFor();
  await press("Tab");
  for (const keys of [
    ["ArrowRight", "ArrowRight", "Shift+ArrowRight"],
    ["ArrowDown"],
    ["End", "Enter", "ArrowLeft", "Shift+ArrowDown"],
  ]) {
    await hasFocus(choose);
    await press("Enter", ...keys, "Enter");
    await hasFocus(commentBox(page));
    await write(await editor(commentBox(page)), keys[0]);
    await bodies(page).toEqual([keys[0]]);
    await press("Escape");
  }
  await anchors().toMatchObject([{ quote: "loss fell" }, { id: "a" }, { id: "chart", x: 0.45, y: 0.51 }]);

  await hasFocus(choose);
  await press("Shift+Tab", "Enter");
  await bodies(page).toEqual(["ArrowRight"]);
  await press("Tab", "Enter");
  await bodies(page).toEqual(["End"]);
  await page.evaluate(axe.source);
  expect((await page.evaluate(() => window.axe.run())).violations.map(({ id }) => id)).toEqual([]);
  await press("Escape");
  await hasFocus(button(page, "3 open threads"));
  await press("Tab", "Tab");
  await hasFocus(page.getByText("After"));

  await page.evaluate(selectWords, "train");
  await press("Control+Alt+m");
  await hasFocus(commentBox(page));
  await highlights(page, "threadline-active").toEqual(["[train]"]);
});

it("gives a viewer the threads, in the host's words, and no way to write", async () => {
  await onCell("a");
  const page = await visit({ ...ANA, roles: ["viewer"] }, annotated(`<p data-threadline-anchor="a">Cell</p>${CHART}`));
  await addStyles(page, CHART_STYLES);
  await page
    .locator("threadline-provider")
    .evaluate((each) => (each.strings = { openThreads: (count) => `${count} fil` }));
  await button(page, "1 fil: Cell").waitFor();
  await page.locator("#chart").click({ position: { x: 50, y: 50 } });
  await page.evaluate(selectWords, "Cell");
  await page.keyboard.press("Control+Alt+m");
  const offered = () =>
    page.getByRole("button").evaluateAll((all) => all.map((each) => each.ariaLabel ?? each.textContent));
  expect(await offered()).toEqual(["1 fil", "1 fil: Cell"]);
  await badges(page).click();
  await bodies(page).toEqual(["Hello"]);
  expect((await offered()).filter((name) => /New thread|reply|Comment/.test(name))).toEqual([]);
});
