import { expect, it } from "vitest";
import { pass, TOKEN, useRig } from "./rig.ts";

const t = useRig();
const usersAsked = () => t.github.asked.map(({ target }) => target).filter((target) => target.startsWith("/user/"));

/** ana, bo and cy each open an issue, in that order. */
async function everybodyWrites(secondsApart = 10, tenant = t.acme) {
  for (const user of t.world.users) {
    pass(secondsApart);
    t.world.author = user;
    t.world.open(t.app);
  }
  await tenant.deliverSent();
}

it("fetches details once, most recently active first, and keeps them through mentions and a rebuild", async () => {
  await everybodyWrites();
  expect((await t.acme.status()).enrichment).toEqual({ pending: 4 });
  expect(await t.acme.enrichDue()).toEqual({ complete: 4 });

  await everybodyWrites();
  await t.acme.replay("rebuild");
  expect(await t.acme.enrichDue()).toEqual({ complete: 4 });
  expect(usersAsked()).toEqual(["/user/13", "/user/12", "/user/11"]);
  expect((await t.acme.items(t.app.id))[0].author).toMatchObject({ login: "cy", name: "Name of cy" });
});

it("makes no request for a workspace that only receives webhooks", async () => {
  const listener = await t.tenant();
  await everybodyWrites(10, listener);
  expect(await listener.enrichDue()).toEqual({ pending: 4 });
  expect(t.github.asked).toEqual([]);
});

it("gives up at once on a 404, and on other failures after eight tries", async () => {
  await everybodyWrites();
  const faults = { "/user/11": { status: 404 }, "/user/12": { status: 500 } };
  t.github.fault = (target) => faults[target];
  for (let tries = 1; tries < 8; tries++) {
    expect(await t.acme.enrichDue()).toEqual({ complete: 2, permanent_failure: 1, retryable_failure: 1 });
    pass(3600);
  }
  expect(await t.acme.enrichDue()).toEqual({ complete: 2, permanent_failure: 2 });
  expect(usersAsked()).toHaveLength(10);
});

it("counts a revoked token as no failure of any actor or repository", async () => {
  await everybodyWrites();
  t.github.revoked.add(TOKEN);
  expect(await t.acme.enrichDue()).toEqual({ pending: 4 });
  expect(t.github.asked).toHaveLength(1);
});

it("skips the quiet ones when the budget runs out, and wakes one for a new event only", async () => {
  t.world.open(t.app);
  const [old] = t.world.webhooks?.splice(0) ?? [];
  await t.acme.deliver(old, "first");
  pass(8 * 86_400);
  t.world.author = t.world.users[1];
  t.world.open(t.app);
  await t.acme.deliverSent();
  t.github.fault = () => ({ status: 429 });
  expect(await t.acme.enrichDue()).toEqual({ pending: 2, skipped_for_budget: 1 });

  t.github.fault = undefined;
  pass(3600);
  await t.acme.deliver(old, "first");
  await t.acme.replay("heal");
  await t.acme.replay("rebuild");
  expect(await t.acme.enrichDue()).toEqual({ complete: 2, skipped_for_budget: 1 });

  t.world.author = t.world.users[0];
  t.world.open(t.app);
  await t.acme.deliverSent();
  expect(await t.acme.enrichDue()).toEqual({ complete: 3 });
});
