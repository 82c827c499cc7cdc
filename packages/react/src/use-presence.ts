import type { ResourceRef } from "@threadline/domain";
import { type PresenceStore, presenceOf } from "@threadline/store";
import { useProvidedSession } from "./contexts.ts";
import { type Live, useLive } from "./use-store.ts";

/** Who is on a resource. The user is among them while the component is mounted. */
export function usePresence(resource: ResourceRef): Live<PresenceStore> {
  return useLive(presenceOf(useProvidedSession(), resource));
}
