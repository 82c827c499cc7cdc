import { type TInteger, type TOptional, type TString, Type } from "@sinclair/typebox";

export const NextCursor = Type.Optional(
  Type.String({ description: "Present if there is more. Pass it as `cursor` to get the next page." }),
);

/** A field that a caller may leave out, and that a handler always gets. */
export type Defaulted<Schema> = Schema & { defaulted: true };

export function paging(
  byDefault: number,
  maximum: number,
): { limit: Defaulted<TOptional<TInteger>>; cursor: TOptional<TString> } {
  const limit = Type.Optional(Type.Integer({ minimum: 1, maximum, default: byDefault, description: "Page size." }));
  return {
    limit: limit as Defaulted<typeof limit>,
    cursor: Type.Optional(Type.String({ maxLength: 4096, description: "A cursor from the page before." })),
  };
}
