import type { Input, OperationName, Output } from "@threadline/contracts";
import type { Random } from "../../workload/random.ts";
import type { Call, Caller } from "./client.ts";
import type { Resource } from "./workspace.ts";

export interface Step extends Caller {
  /** What sets it apart from the operation's other steps. */
  variant?: string;
  /** Otherwise an empty list fails the run, because timing it would flatter the operation. */
  mayBeEmpty?: boolean;
}

export interface Scene extends Resource {
  /** Calls an operation and notes how long it took. */
  time<Name extends OperationName>(name: Name, input: Input<Name>, step?: Step): Promise<Output<Name>>;
  /** The same over HTTP, untimed. */
  call: Call;
  origin: string;
  threadId: string;
  random: Random;
  /** Differs in each run of a script. */
  round: number;
}

/** Runs many times, on the small resource and the large one by turns, so it leaves their comments as they were. */
export type Script = (scene: Scene) => Promise<void>;
