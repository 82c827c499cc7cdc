import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
import { tryLock } from "fs-native-extensions";
import { FolderInUseError } from "./folder-in-use-error.ts";

/** The kernel holds this lock, so it ends with the process however that dies. Returns the function that unlocks. */
export function lockFolder(folder: string): () => void {
  const file = openSync(join(folder, "lock"), "a", 0o600);
  if (tryLock(file)) return () => closeSync(file);
  closeSync(file);
  throw new FolderInUseError(folder);
}
