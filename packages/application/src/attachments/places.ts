import { unavailable } from "@threadline/domain";
import type { Context } from "../ports.ts";
import type { FileStore } from "./attachment-ports.ts";
import type { FilePlace } from "./tables.ts";

export function storeAt({ stores, attachments }: Pick<Context, "stores" | "attachments">, place: FilePlace): FileStore {
  if (place === "database") return stores.attachments.database;
  if (attachments.s3) return attachments.s3;
  throw unavailable("This file is in an S3 store, and the server's THREADLINE_S3_URL is not set.");
}
