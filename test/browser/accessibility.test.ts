import axe from "axe-core";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { RUN_1 } from "../support/fixtures.ts";
import { button, choose, commentBox, comments, it, newTab } from "./support/browser.ts";
import { ANA, useHost } from "./support/host.ts";

const { team: t, server, token } = await useHost();

async function violations(page: Page) {
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => [id, html, failureSummary]));
}

for (const [colorScheme, width] of [
  ["light", 1000],
  ["dark", 360],
] as const) {
  it(`passes axe in the ${colorScheme} theme at ${width} px, with each popup open`, async () => {
    await t.bo.resolveThread({ id: (await t.post()).id });
    await t.ana.markResourceRead(RUN_1);
    await t.host.postActivity({ ...RUN_1, kind: "finished", text: "Finished" });
    const body = `[A link](https://example.com) ${"long".repeat(40)}\n\n- [x] done\n\n\`\`\`\n${"wide ".repeat(60)}\n\`\`\``;
    const { id } = await t.post({ body, mentions: ["ana"] });
    await t.ana.addReaction({ id, emoji: "👍" });
    await t.ana.createComment({ ...RUN_1, parentId: id, body: "مرحبا @bo" });
    await t.bo.setPresence({ ...RUN_1, threadId: id, state: "working", text: "Reading the logs. ".repeat(10) });

    const page = await newTab({ colorScheme, viewport: { width, height: 900 } });
    await page.goto(`${server.url}/#token=${await token(ANA)}`);
    await page.evaluate(axe.source);
    await page.locator("threadline-count [part]").waitFor();
    const own = comments(page).last();
    for (const open of [
      () => button(page, /Notifications/).click(),
      () =>
        page.keyboard
          .press("Escape")
          .then(() => page.getByRole("listitem").click())
          .then(() => button(own, "Add reaction").click()),
      () => page.keyboard.press("Escape").then(() => button(page, /^2 people here/).click()),
      () => page.keyboard.press("Escape").then(() => page.locator("[part=working]").waitFor()),
      () => choose(own, "Delete").then(() => button(own, "More actions").click()),
      () =>
        commentBox(page)
          .fill("@b")
          .then(() => page.getByRole("option").waitFor()),
    ]) {
      await open();
      expect(await violations(page)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
  });
}
