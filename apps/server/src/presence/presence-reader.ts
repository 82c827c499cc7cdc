import type { Writable } from "node:stream";
import type { RoleNow, WhoIsPresent } from "@threadline/application";
import { StreamedPresence } from "@threadline/contracts";
import type { Caller, ResourceRef } from "@threadline/domain";
import { serializerOf } from "../operations/serializer.ts";

/** A stream that includes presence. */
export interface PresenceReader {
  caller: Caller;
  resources: ResourceRef[];
  out: Writable;
}

/** It has no id, because it has no place in the log. All readers share its bytes. */
export function presenceFrame(resource: ResourceRef, shown: WhoIsPresent): Buffer {
  return Buffer.from(`event: presence\ndata: ${serializerOf(StreamedPresence)({ ...resource, ...shown })}\n\n`);
}

export async function mayRead({ caller }: PresenceReader, resource: ResourceRef, roleNow: RoleNow): Promise<boolean> {
  return Date.now() < (caller.expiresAt ?? Number.POSITIVE_INFINITY) && (await roleNow(caller, resource)) !== undefined;
}
