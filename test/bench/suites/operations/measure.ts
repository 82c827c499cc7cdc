import { percentile } from "../../percentile.ts";
import { seededRandom } from "../../workload/random.ts";
import { type Case, titleOf } from "./case.ts";
import type { Client } from "./client.ts";
import type { Transport } from "./transports.ts";
import { SIZES, type Size, type Workspace } from "./workspace/workspace.ts";

const MOST_ROUNDS = 200;
const FEWEST_ROUNDS = 3;
const FEWEST_ROUNDS_FOR_A_TARGET = 20;
const WARM_UP_SHARE = 0.15;

export interface Stage {
  client: Client;
  workspace: Workspace;
}

export interface Run {
  timedCase: Case;
  transport: Transport;
}

export interface Timing {
  p50Ms: number;
  p95Ms: number;
}

export interface Result extends Run {
  samples: number;
  small?: Timing;
  /** On the large resource, or on the whole workspace. */
  large: Timing;
}

/** One request at a time. The sizes take turns, so that a noisy moment falls on both. */
export async function measure(run: Run, { client, workspace }: Stage, budgetMs: number): Promise<Result> {
  const { timedCase, transport } = run;
  const sizes: readonly Size[] = timedCase.wholeWorkspace ? ["large"] : SIZES;
  const random = seededRandom(19_700_102);
  let round = 0;

  async function timeOne(size: Size): Promise<number> {
    try {
      const resource = workspace.resources[size];
      const trial = await timedCase.prepare({ workspace, resource, call: client.call, random, round });
      const { answer, ms } = await client.time(transport, timedCase.operation, trial.input, trial.subject);
      await trial.check(answer as never);
      await trial.undo?.(answer as never);
      return ms;
    } catch (cause) {
      throw new Error(`"${titleOf(timedCase)}" failed over ${transport.name} at the ${size} size.`, { cause });
    }
  }

  async function repeat(fewest: number, forMs: number): Promise<Record<Size, number[]>> {
    const times: Record<Size, number[]> = { small: [], large: [] };
    const deadline = performance.now() + forMs;
    for (let done = 0; done < fewest || (done < MOST_ROUNDS && performance.now() < deadline); done++, round++) {
      for (const size of sizes) times[size].push(await timeOne(size));
    }
    return times;
  }

  if (!timedCase.once) await repeat(1, budgetMs * WARM_UP_SHARE);
  const fewest = timedCase.targetP95Ms ? FEWEST_ROUNDS_FOR_A_TARGET : FEWEST_ROUNDS;
  const { small, large } = await (timedCase.once ? repeat(1, 0) : repeat(fewest, budgetMs * (1 - WARM_UP_SHARE)));
  return {
    ...run,
    samples: large.length,
    small: small.length > 0 ? timingOf(small) : undefined,
    large: timingOf(large),
  };
}

function timingOf(times: number[]): Timing {
  return { p50Ms: percentile(times, 0.5), p95Ms: percentile(times, 0.95) };
}
