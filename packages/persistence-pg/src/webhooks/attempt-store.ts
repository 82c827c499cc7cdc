import { type AttemptStore, decodeCursor, pageOf } from "@threadline/application";
import type { ChangeKind } from "@threadline/domain";
import { sql } from "kysely";
import type { Session } from "../database/database.ts";
import { query } from "../database/query.ts";

const COLUMNS = ["seq", "tag", "kind", "at", "durationMs", "status", "error"] as const;

export function createAttemptStore(db: Session): AttemptStore {
  return {
    async add(workspace, webhookId, attempt) {
      const ifStillThere = query
        .selectFrom("webhooks")
        .select(["workspace", "id", ...COLUMNS.map((column) => sql.val(attempt[column]).as(column))])
        .where("workspace", "=", workspace)
        .where("id", "=", webhookId);
      await db.rows(
        query
          .insertInto("webhookAttempts")
          .columns(["workspace", "webhookId", ...COLUMNS])
          .expression(ifStillThere)
          .onConflict((conflict) => conflict.doNothing()),
      );
    },

    async list(workspace, webhookId, { limit, cursor }) {
      const [at, seq] = cursor === undefined ? ["infinity", 0] : decodeCursor(cursor, ["time", "integer"]);
      const rows = await db.rows(
        query
          .selectFrom("webhookAttempts")
          .select(COLUMNS)
          .$narrowType<{ kind: ChangeKind }>()
          .where("workspace", "=", workspace)
          .where("webhookId", "=", webhookId)
          .where(({ eb, refTuple, tuple }) => eb(refTuple("at", "seq"), "<", tuple(at, seq)))
          .orderBy("at", "desc")
          .orderBy("seq", "desc")
          .limit(limit + 1),
      );
      return pageOf(
        rows,
        limit,
        (row) => row,
        (row) => [row.at, row.seq],
      );
    },
  };
}
