import { expect } from "vitest";
import { gate } from "../support/gate.ts";
import { bodies, button, commentBox, comments, it, newTab, requestsOf } from "./support/browser.ts";
import { ANA, INBOX, TIMELINE, useHost } from "./support/host.ts";

const { team: t, server, visit } = await useHost();

it("shares the entry with its chunks, whatever address it was loaded from", async () => {
  await t.post({ mentions: ["ana"] });
  const page = await newTab();
  const requests = requestsOf(page);
  await page.route("**/page-*", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replace("elements.js", "elements.js?v=3") });
  });
  await page.context().grantPermissions(["local-network-access"]);
  await visit(ANA, INBOX + TIMELINE, page);
  await button(page, "More actions").waitFor();
  await button(page, /^Notifications/).click();
  await button(page, /mentioned you/).waitFor();
  expect(requests.filter((url) => url.includes("elements.js"))).toEqual([`${server.url}/elements.js?v=3`]);
});

it("shows comments before their tools, which move nothing when they come", async () => {
  await t.post();
  const page = await newTab();
  const chunk = gate();
  await page.route("**/chunks/comment-parts-*", (route) => chunk.opened.then(() => route.continue()));
  await visit(ANA, TIMELINE, page);
  await bodies(page).toHaveLength(1);
  const boxes = () => Promise.all([comments(page).locator(".body").boundingBox(), commentBox(page).boundingBox()]);
  const before = await boxes();
  chunk.open();
  await button(page, "More actions").waitFor();
  expect(await boxes()).toEqual(before);
});

it("offers to try again when an inner element cannot be loaded", async () => {
  await t.post({ mentions: ["ana"] });
  const page = await visit(ANA, INBOX);
  // A render tries again too, so the chunk fails until the button itself has been pressed.
  await page.route("**/chunks/inbox-list-*", async (route) =>
    (await page.title()) === "Pressed" ? route.continue() : route.abort(),
  );
  await button(page, /^Notifications, 1/).click();
  const retry = page.getByTitle("Couldn't load this.");
  await retry.evaluate((element) => element.addEventListener("click", () => (document.title = "Pressed"), true));
  await retry.click();
  await button(page, /mentioned you/).waitFor();
  await retry.waitFor({ state: "detached" });
});
