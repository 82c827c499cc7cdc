import type { ConnectionStore } from "@threadline/application";
import type { Adapter } from "../adapter.ts";
import { prepared } from "../database/prepared.ts";
import { query } from "../database/query.ts";

const selectConnection = prepared(({ workspace }: { workspace: string }) =>
  query.selectFrom("githubConnections").select("sealed").where("workspace", "=", workspace),
);

export function createConnectionStore({ db, write }: Adapter): ConnectionStore {
  return {
    async get(workspace) {
      const [row] = await db.rows(selectConnection({ workspace }));
      return row?.sealed ?? {};
    },

    set: (workspace, connection) =>
      write(workspace, async (tx) => {
        const sealed = JSON.stringify(connection);
        await tx.rows(
          query
            .insertInto("githubConnections")
            .values({ workspace, sealed })
            .onConflict((conflict) => conflict.column("workspace").doUpdateSet({ sealed })),
        );
      }),
  };
}
