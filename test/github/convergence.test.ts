import { expect, it } from "vitest";
import { seededRandom } from "../bench/workload/random.ts";
import type { Event } from "../support/github-payloads.ts";
import { actAtRandom } from "./random-history.ts";
import { pass, useRig } from "./rig.ts";
import { mirrored } from "./truth.ts";

const t = useRig();

it.each([19_700_102, 11_111_111, 424_242_424])(
  "equals GitHub after three webhooks in ten are lost and the rest shuffled and repeated (seed %i)",
  async (seed) => {
    const random = seededRandom(seed);
    t.world.addRepository("acme/lib");
    await t.acme.add();
    await t.acme.backfill("acme/lib");

    const inFlight: Event[] = [];
    const deliver = async (count: number) => {
      while (count-- > 0) await t.acme.deliverAll(...inFlight.splice(random.fraction() * inFlight.length, 1));
    };
    for (let round = 0; round < 4; round++) {
      for (let step = 0; step < 30; step++) {
        pass(random.pick([0, 0, 1, 40]));
        actAtRandom(t.world, random);
      }
      for (const event of t.world.webhooks?.splice(0) ?? [])
        if (random.fraction() >= 0.3) inFlight.push(...random.pick([[event], [event], [event, event]]));
      await deliver(inFlight.length / 2);
      await t.acme.pollDue();
    }
    await deliver(inFlight.length);

    // One sweep finds a lost transfer, and its destination's next finds what was deleted from that item.
    await t.acme.sweep();
    expect(await t.acme.sweep()).toMatchObject({ status: "succeeded" });
    await t.acme.expectMirrored();
    await t.acme.replay("rebuild");
    await t.acme.expectMirrored();
  },
);

it("gives the same mirror from webhooks alone as from polling alone", async () => {
  const random = seededRandom(31_415_926);
  t.world.addRepository("acme/lib");
  // A second apart, since webhooks cannot order what shares one.
  for (let step = 0; step < 120; step++) {
    pass(1);
    actAtRandom(t.world, random);
  }
  const listener = await t.tenant();
  await listener.deliverSent();
  await t.acme.add();
  await t.acme.backfill("acme/lib");

  for (const { id } of t.world.repositories)
    expect(await mirrored(listener.call, id)).toEqual(await mirrored(t.acme.call, id));
  await t.acme.expectMirrored();
});
