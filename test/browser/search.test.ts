import { expect } from "vitest";
import { RUN_1 } from "../support/fixtures.ts";
import { useApp } from "./support/app.ts";
import { it } from "./support/browser.ts";
import { ANA } from "./support/host.ts";

const { team: t, open } = useApp();

it("shows each result's title and match as text, and keeps its filters in the address", async () => {
  await t.host.describeResource({ ...RUN_1, title: "<i>Nightly</i>" });
  const { id } = await t.post({ body: "😀 The **roadmap** <b>slips</b>" });
  await t.ana.createComment({ ...RUN_1, resourceId: "2", body: "Another road" });
  await t.bo.resolveThread({ id });

  const page = await open(ANA, "?q=road");
  const results = () => expect.poll(() => page.getByRole("listitem").locator("strong, .snippet").allInnerTexts());
  const first = ["<i>Nightly</i>", "😀 The roadmap <b>slips</b>"];
  await results().toEqual(["run 2", "Another road", ...first]);
  expect(await page.locator("mark").allInnerTexts()).toEqual(["road", "roadmap"]);

  await page.getByLabel("Status").focus();
  await page.getByLabel("Status").selectOption("Resolved");
  await results().toEqual(first);
  expect(await page.getByLabel("Status").evaluate((select) => select === document.activeElement)).toBe(true);
  await page.getByLabel("Author").selectOption("By me");
  await page.getByText("No comment matches, with these filters.").waitFor();

  await page.goBack();
  await results().toEqual(first);
  expect(await page.getByLabel("Author").inputValue()).toBe("");
  await page.reload();
  await results().toEqual(first);
  expect(await page.getByLabel("Status").inputValue()).toBe("resolved");
});

it("shows the quote of a result's thread", async () => {
  const { id } = await t.post({ anchor: { kind: "text", quote: "<i>test loss</i>" } });
  await t.post({ parentId: id, body: "Overfitting" });
  const page = await open(ANA, "?q=overfitting");
  expect(await page.locator("q").innerText()).toBe("<i>test loss</i>");
});
