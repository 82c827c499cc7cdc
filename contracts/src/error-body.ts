import { type Static, Type } from "@sinclair/typebox";
import { ERROR_CODES } from "@threadline/domain";
import { Fields } from "./operation.ts";
import { OneOf } from "./scalars.ts";

export const ErrorBody = Fields(
  {
    code: OneOf(ERROR_CODES),
    message: Type.String({ description: "Names the field and the cause." }),
    data: Type.Optional(Type.Record(Type.String(), Type.Unknown())),
  },
  { title: "Error" },
);

export type ErrorBody = Static<typeof ErrorBody>;
