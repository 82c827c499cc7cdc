import { expect } from "vitest";
import { startFakeGitHub } from "../github/fake/fake-github.ts";
import { cleanUp } from "../support/cleanup.ts";
import { gate } from "../support/gate.ts";
import { tokenFor } from "../support/server.ts";
import { useServer } from "../support/workspace.ts";
import { button, it, newTab } from "./support/browser.ts";
import { FAULT } from "./support/host.ts";

const github = await startFakeGitHub();
cleanUp(github.stop);
const server = useServer({ THREADLINE_GITHUB_API_URL: github.url });

it("follows a backfill to its end, through a failed load, without disturbing what is being typed", async () => {
  github.world.open(github.world.addRepository("acme/app"));
  const release = gate();
  github.fault = async (target) => void (target.includes("/pulls?") && (await release.opened));

  const page = await newTab();
  await page.goto(`${server.url}/?github#token=${await tokenFor({ workspace: "acme", roles: ["admin"] })}`);
  const field = page.getByRole("textbox", { name: "Repository to poll" });
  await field.fill("acme/app");
  await button(page, "Add").click();
  await page.getByText("Backfilling: 2 read so far").waitFor();

  await page.route("**/github/status", (route) => route.fulfill(FAULT), { times: 1 });
  await page.getByText("That didn't load").waitFor();

  await field.fill("acme/li");
  release.open();
  await page.getByText(/^Polled /).waitFor();
  expect(await page.locator("input:focus").inputValue()).toBe("acme/li");
});
