import type { DraftPlace } from "@threadline/store";
import { html, nothing } from "lit";
import { lazyElement } from "../common/define.ts";
import { lazily } from "../common/lazily.ts";
import type { View } from "../common/view.ts";
import type { Stage } from "../timeline/stage.ts";

const importParts = (): Promise<typeof import("../lazy/presence/presence.ts")> =>
  import("../lazy/presence/presence.ts");
const loadParts = lazily(importParts);
const loadLine = lazyElement("busy-line", async () => (await importParts()).BusyLine);

export const loadFaces = lazyElement("faces", async () => (await importParts()).Faces);

/** Who types or works in a thread, or else on the resource. It is hidden until it has loaded, and so fails silently. */
export function busyLine(stage: Stage, threadId?: string): unknown {
  if (!stage.hasPresence) return nothing;
  return html`<threadline-busy-line hidden ${loadLine(stage)} .view=${stage} .resource=${stage.resource} .threadId=${threadId}></threadline-busy-line>`;
}

/** For when the user has changed, posted or given up a draft. */
export async function tellTyping({ session }: View, place: DraftPlace): Promise<void> {
  if (session.hasPresence && session.getState().status === "online") (await loadParts())?.tellTyping(session, place);
}
