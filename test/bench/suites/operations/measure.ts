import assert from "node:assert/strict";
import { isReadOnly, type OperationName, operations } from "@threadline/contracts";
import { seededRandom } from "../../workload/random.ts";
import { createClient } from "./client.ts";
import type { Scene, Script } from "./script.ts";
import { http, mcp, type Transport, typedClient } from "./transports.ts";
import type { Resource } from "./workspace.ts";

const FEWEST_ROUNDS = 3;
const WARM_UP_SHARE = 0.25;

export interface Sample {
  operation: OperationName;
  title: string;
  transport: Transport;
  size: string;
  ms: number;
}

/** Runs scripts one request at a time. Sizes and transports take turns, so that a noisy moment falls on all. */
export function createTimer(origin: string, resources: Resource[]) {
  const client = createClient(origin);
  const random = seededRandom(19_700_102);
  let round = 0;

  async function once(script: Script, transport = http): Promise<Sample[]> {
    const samples: Sample[] = [];
    for (const resource of resources) {
      const time: Scene["time"] = async (operation, input, { variant, mayBeEmpty, ...by } = {}) => {
        if (!transport.carries(operations[operation])) return client.call(operation, input, by);
        const title = variant ? `${operation}: ${variant}` : operation;
        const { answer, ms } = await client.time(transport, operation, input, by);
        if (isReadOnly(operations[operation]) && !mayBeEmpty) assertNotEmpty(title, answer as object);
        samples.push({ operation, title, transport, size: resource.shape.name, ms });
        return answer as never;
      };
      const threadId = resource.commentIds[0] as string;
      await script({ ...resource, time, call: client.call, origin, threadId, random, round: round++ });
    }
    return samples;
  }

  async function repeat(script: Script, fewest: number, seconds: number): Promise<Sample[]> {
    const samples: Sample[] = [];
    const deadline = performance.now() + seconds * 1000;
    for (let done = 0; done < fewest || performance.now() < deadline; done++) {
      for (const transport of [http, mcp, typedClient]) samples.push(...(await once(script, transport)));
    }
    return samples;
  }

  async function repeatedly(script: Script, seconds: number): Promise<Sample[]> {
    await repeat(script, 1, seconds * WARM_UP_SHARE);
    return repeat(script, FEWEST_ROUNDS, seconds);
  }

  return { once, repeatedly };
}

/** A page is known by its first field, which is its list. */
function assertNotEmpty(title: string, answer: object): void {
  assert.notDeepEqual(Object.values(answer)[0], [], `"${title}" answered with an empty list.`);
}
