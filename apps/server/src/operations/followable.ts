import type { Context } from "@threadline/application";
import type { Caller } from "@threadline/domain";

/** An answer, and a place in the log from before it was read. Following from there misses nothing. */
export class Followable<Output> {
  readonly output: Output;
  readonly seq: number;

  constructor(output: Output, seq: number) {
    this.output = output;
    this.seq = seq;
  }
}

type UseCase<Input, Output> = (context: Context, caller: Caller, input: Input) => Promise<Output>;

export function followable<Input, Output>(read: UseCase<Input, Output>): UseCase<Input, Followable<Output>> {
  return async (context, caller, input) => {
    const seq = await context.stores.changes.head(caller.workspace);
    return new Followable(await read(context, caller, input), seq);
  };
}
