import { type AttachmentLink, ThreadlineError } from "@threadline/client";
import { batched } from "../batched.ts";
import type { Connection } from "../session/connection.ts";

// A link lasts five minutes. Its age is counted here, because this clock may differ from the server's.
const FRESH_MS = 4 * 60_000;

/** Gives a link with a minute or more left. With `isRenewal` it asks the server in any case. */
export type LoadLink = (id: string, isRenewal?: boolean) => Promise<AttachmentLink>;

/** The files that ask in one turn share a request. A link is used again while it is fresh, so that browsers cache. */
export function linkLoader(connection: Connection): LoadLink {
  const request = batched((ids) => connection.client.linksTo(ids));
  const links = new Map<string, { link: AttachmentLink; at: number }>();

  return (id, isRenewal) =>
    connection.whileSignedIn(async () => {
      const at = Date.now();
      const known = links.get(id);
      if (known && !isRenewal && Math.abs(at - known.at) < FRESH_MS) return known.link;
      const link = (await request(id)).find((each) => each.id === id);
      links.delete(id);
      if (!link) throw new ThreadlineError("NOT_FOUND", "Attachment not found.");
      links.set(id, { link, at });
      return link;
    });
}
