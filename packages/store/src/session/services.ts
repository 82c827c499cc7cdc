import type { Uploads } from "../files/uploads.ts";
import type { Drafts } from "../writing/drafts.ts";
import type { Outbox } from "../writing/outbox.ts";
import type { Connection } from "./connection.ts";
import type { People } from "./people.ts";

/** What all of a session's stores share. */
export interface Services {
  connection: Connection;
  people: People;
  drafts: Drafts;
  outbox: Outbox;
  uploads: Uploads;
}
