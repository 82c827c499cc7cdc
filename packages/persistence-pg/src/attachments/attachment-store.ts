import type { AttachmentStore } from "@threadline/application";
import { sql } from "kysely";
import type { Adapter } from "../adapter.ts";
import { query } from "../database/query.ts";
import { createFileStore } from "./file-store.ts";

export function createAttachmentStore(adapter: Adapter): AttachmentStore {
  return {
    database: createFileStore(adapter),

    async withDueFiles(place) {
      const rows = await adapter.db.rows(
        query
          .selectFrom("files")
          .select("workspace")
          .distinct()
          .where("discardAt", "<=", sql<string>`now()`)
          .where("place", "=", place),
      );
      return rows.map(({ workspace }) => workspace);
    },
  };
}
