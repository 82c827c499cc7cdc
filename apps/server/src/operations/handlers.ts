import * as useCases from "@threadline/application";
import type { FullInput, OperationName, Output } from "@threadline/contracts";
import type { Caller } from "@threadline/domain";
import type { ReadCache } from "@threadline/persistence-pg";
import { cachedCommentList } from "./cached-reads.ts";
import { type Followable, followable } from "./followable.ts";
import type { Serialized } from "./serialized.ts";

export type Handlers = {
  [Name in OperationName]: (
    context: useCases.Context,
    caller: Caller,
    input: FullInput<Name>,
  ) => Promise<Output<Name> | Followable<Output<Name> | Serialized<Output<Name>>>>;
};

/** An operation's handler is the use case of the same name. The compiler checks that it exists and fits. */
export function createHandlers(cache: ReadCache | undefined): Handlers {
  return {
    ...useCases,
    listComments: cachedCommentList(cache),
    getTimeline: followable(useCases.getTimeline),
    listNotifications: followable(useCases.listNotifications),
  };
}
