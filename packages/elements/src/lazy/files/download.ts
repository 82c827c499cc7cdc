import type { Attachment, ThreadlineError } from "@threadline/client";
import type { View } from "../../common/view.ts";
import { element } from "../dom.ts";

const SAVING_MS = 60_000;

/** Gives what to say if it fails. */
export async function download({ session, strings }: View, { id, name, width }: Attachment): Promise<string> {
  try {
    // A browser would show an image from another origin in place of the page, and not save it.
    const href = width ? URL.createObjectURL(await session.client.download({ id })) : await newLink(session, id);
    if (!href) return strings.fileGone;
    element("a", { href, download: name }).click();
    if (width) setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
    return "";
  } catch (error) {
    return problemOf(strings, error);
  }
}

export function problemOf(strings: View["strings"], error: unknown): string {
  const { code } = error as ThreadlineError;
  if (code === "UNAUTHENTICATED") return strings.signedOut;
  return code === "NOT_FOUND" ? strings.fileGone : strings.actionFailed;
}

/** With an earlier one, a file that has gone since would put the server's refusal in place of the page. */
async function newLink(session: View["session"], id: string): Promise<string | undefined> {
  return (await session.client.linksTo([id]))[0]?.url;
}
