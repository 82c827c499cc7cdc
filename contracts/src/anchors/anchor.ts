import { Type } from "@sinclair/typebox";
import { type Anchor as AnyAnchor, LIMITS } from "@threadline/domain";
import { Fields } from "../operation.ts";
import { OneOf, Text } from "../scalars.ts";

export const AnchorId = Text(LIMITS.anchorIdLength, { description: "The host's id of an element, such as a cell." });

const context = Type.Optional(Type.String({ maxLength: LIMITS.quoteContextLength }));
const fraction = Type.Optional(Type.Number({ minimum: 0, maximum: 1 }));

// One flat object, because models and generated clients take a union badly.
export const Anchor = Type.Unsafe<AnyAnchor>(
  Fields(
    {
      kind: OneOf(["text", "element", "point"]),
      id: Type.Optional(AnchorId),
      quote: Type.Optional(Text(LIMITS.quoteLength)),
      prefix: context,
      suffix: context,
      start: Type.Optional(Type.Integer({ minimum: 0, maximum: 2 ** 31 - 1 })),
      x: fraction,
      y: fraction,
    },
    {
      title: "Anchor",
      description:
        "What a thread is about. text: an exact quote, with the prefix and suffix around it. element: id. point: id, x and y.",
    },
  ),
);

export const Quote = Type.Optional(Type.String({ description: "Of the thread's anchor, if that is text." }));
