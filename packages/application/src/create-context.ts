import { createAccess } from "./access/access.ts";
import { FEATURES } from "./features.ts";
import type { Adapters, Context } from "./ports.ts";
import { Reader } from "./storage/reader.ts";
import type { AnyTable, RetainedTable } from "./storage/table.ts";
import { createWriter } from "./writer/writer.ts";

export function createContext(adapters: Adapters): Context {
  const { stores } = adapters;
  const declared = FEATURES.flatMap(({ tables }): readonly RetainedTable[] => tables);
  return {
    ...adapters,
    read: (workspace) => new Reader(stores.tables, workspace),
    write: createWriter(
      stores.tables,
      declared.filter((table): table is AnyTable => "key" in table),
    ),
    access: createAccess(stores),
    features: FEATURES,
  };
}
