import * as useCases from "@threadline/application";
import type { FullInput, OperationName, Output } from "@threadline/contracts";
import type { Caller } from "@threadline/domain";
import type { ReadCache } from "@threadline/persistence-pg";
import { cachedCommentList } from "./cached-reads.ts";
import type { Serialized } from "./serialized.ts";

export type Handlers = {
  [Name in OperationName]: (
    context: useCases.Context,
    caller: Caller,
    input: FullInput<Name>,
  ) => Promise<Output<Name> | Serialized<Output<Name>>>;
};

/** The compiler checks that each operation in the table has a handler, and that their shapes agree. */
export function createHandlers(cache: ReadCache | undefined): Handlers {
  return {
    listComments: (context, caller, query) => cachedCommentList(context, cache, caller, query),
    createComment: useCases.createComment,
    getComment: useCases.getComment,
    deleteComment: useCases.deleteComment,
  };
}
