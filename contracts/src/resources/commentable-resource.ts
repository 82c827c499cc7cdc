import { type Static, Type } from "@sinclair/typebox";
import { LIMITS } from "@threadline/domain";
import { Fields } from "../operation.ts";

export const DEFAULT_RESOURCE_TYPES = [
  "dataset",
  "harness",
  "scorecard",
  "view",
  "schedule",
  "run",
  "runtime",
] as const;

/** How comments, notification links and the web all name the thing under discussion. */
export const CommentableResource = Fields({
  resourceType: Type.String({
    description: "The kind of thing under discussion. The server's THREADLINE_RESOURCE_TYPES lists the kinds.",
    examples: ["run"],
  }),
  resourceId: Type.String({
    minLength: 1,
    maxLength: LIMITS.resourceIdLength,
    description: "Its id in the host product. Any text; Threadline does not check that it exists.",
    examples: ["42"],
  }),
});

export type CommentableResource = Static<typeof CommentableResource>;

export const LesserRole = Type.Optional(
  Type.Literal("viewer", {
    description: "Present if the grants let the caller only read, though their token does more.",
  }),
);
