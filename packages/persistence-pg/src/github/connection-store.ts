import type { ConnectionStore, SealedConnection } from "@threadline/application";
import { sql } from "kysely";
import type { Adapter } from "../adapter.ts";

export function createConnectionStore({ db, write }: Adapter): ConnectionStore {
  return {
    async get(workspace) {
      const [row] = await db.rawRows(sql<{ sealed: SealedConnection }>`
        select sealed from threadline.github_connections where workspace = ${workspace}`);
      return row?.sealed ?? {};
    },

    set: (workspace, sealed) =>
      write(workspace, async (tx) => {
        await tx.rawRows(sql`
          insert into threadline.github_connections (workspace, sealed) values (${workspace}, ${sealed})
          on conflict (workspace) do update set sealed = excluded.sealed`);
      }),
  };
}
