import { Type } from "@sinclair/typebox";
import { Fields } from "../operation.ts";

export const ImportReport = Fields(
  {
    dryRun: Type.Boolean(),
    imported: Type.Record(Type.String(), Type.Integer(), { description: "Records by type." }),
    skipped: Type.Integer({ description: "Records that were there already, or that belong to erased people." }),
    refused: Type.Integer(),
    refusals: Type.Array(Fields({ line: Type.Integer(), message: Type.String() }), { description: "Up to 1,000." }),
  },
  { title: "ImportReport" },
);
