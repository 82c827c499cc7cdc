import {
  type Delivery,
  decodeCursor,
  type Page,
  type PageRequest,
  pageOf,
  type StoredDelivery,
} from "@threadline/application";
import type { DeliveryFailure, DeliveryStatus } from "@threadline/domain";
import { sql } from "kysely";
import type { Session } from "../database/database.ts";
import { notIndexed } from "../database/not-indexed.ts";
import { prepared } from "../database/prepared.ts";
import { query } from "../database/query.ts";

const deliveries = query
  .selectFrom("githubEvents")
  .select(["seq", "deliveryId as id", "type", "status", "repositoryId", "receivedAt", "retryAt"])
  .select(sql<DeliveryFailure[]>`coalesce(errors, '[]')`.as("errors"))
  .$narrowType<{ status: DeliveryStatus }>();

function byId({ workspace, id }: { workspace: string; id: string }): typeof deliveries {
  return deliveries.where("deliveryId", "=", id).where("workspace", "=", notIndexed(workspace));
}

const selectDelivery = prepared(byId);

export async function findDelivery(db: Session, workspace: string, id: string): Promise<Delivery | undefined> {
  const [delivery] = await db.rows(selectDelivery({ workspace, id }));
  return delivery;
}

export async function getDelivery(db: Session, workspace: string, id: string): Promise<StoredDelivery | undefined> {
  const [delivery] = await db.rows(byId({ workspace, id }).select("payload"));
  return delivery;
}

export async function listDeliveries(
  db: Session,
  workspace: string,
  { limit, cursor, status }: PageRequest & { status?: DeliveryStatus },
): Promise<Page<Delivery>> {
  const [before] = cursor === undefined ? [Number.MAX_SAFE_INTEGER] : decodeCursor(cursor, ["integer"]);
  let select = deliveries
    .where("workspace", "=", workspace)
    .where("seq", "<", before)
    .where("type", "like", sql.lit("webhook.%"))
    .orderBy("seq", "desc")
    .limit(limit + 1);
  // The status is spelt out rather than bound, so that a prepared plan can use the partial index.
  if (status) select = select.where("status", "=", sql.lit(status));
  return pageOf(
    await db.rows(select),
    limit,
    (delivery) => delivery,
    ({ seq }) => [seq],
  );
}

/** Payloads can be large, so the log is read a few at a time. */
export async function* allDeliveries(db: Session, workspace: string): AsyncGenerator<StoredDelivery[]> {
  const inOrder = deliveries.select("payload").where("workspace", "=", workspace).orderBy("seq").limit(100);
  for (let page = await db.rows(inOrder); page.length > 0; ) {
    yield page;
    page = await db.rows(inOrder.where("seq", ">", (page.at(-1) as Delivery).seq));
  }
}
