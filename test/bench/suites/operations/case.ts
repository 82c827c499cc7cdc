import type { Input, OperationName, Output } from "@threadline/contracts";
import type { Random } from "../../workload/random.ts";
import type { Call } from "./client.ts";
import type { Resource, Workspace } from "./workspace/workspace.ts";

export interface Scene {
  workspace: Workspace;
  /** The small one and the large one by turns. */
  resource: Resource;
  call: Call;
  random: Random;
  /** Counts from 0 for each case and transport. */
  round: number;
}

/** One timed request. Making it, checking it and undoing it are not timed. */
export interface Trial<Name extends OperationName> {
  input: Input<Name>;
  subject?: string;
  /** Throws on a wrong answer. */
  check(answer: Output<Name>): unknown;
  /** Leaves the resource's comments as they were seeded, so that the small one stays small. */
  undo?(answer: Output<Name>): Promise<unknown>;
}

interface Traits {
  /** What sets it apart from the operation's other cases. */
  variant?: string;
  /** No one resource sets its cost, so it is timed at one size. */
  wholeWorkspace?: true;
  /** It cannot be undone, so it runs once, last, over HTTP. */
  once?: true;
  targetP95Ms?: number;
}

export interface Case extends Traits {
  operation: OperationName;
  prepare(scene: Scene): Trial<OperationName> | Promise<Trial<OperationName>>;
}

export function caseOf<Name extends OperationName>(
  operation: Name,
  traits: Traits,
  prepare: (scene: Scene) => Trial<Name> | Promise<Trial<Name>>,
): Case {
  return { operation, ...traits, prepare: prepare as Case["prepare"] };
}

export function titleOf({ operation, variant }: Case): string {
  return variant ? `${operation}: ${variant}` : operation;
}
