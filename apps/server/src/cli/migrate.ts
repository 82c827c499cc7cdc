import { FolderInUseError } from "@threadline/persistence-pg";
import { DataFolder } from "../data-folder.ts";
import { openDatabase } from "../open-database.ts";
import type { Settings } from "../settings.ts";

export async function runMigrations(settings: Settings): Promise<void> {
  try {
    const { migrated, close } = await openDatabase(settings, console.error);
    await close();
    console.log(migrated.length > 0 ? `Ran ${migrated.join(", ")}.` : "The database is up to date.");
  } catch (error) {
    const url =
      (error as Error).cause instanceof FolderInUseError ? new DataFolder(settings.dataDir).serverUrl() : undefined;
    const ready = url ? await fetch(`${url}/readyz`).catch(() => undefined) : undefined;
    if (!ready?.ok) throw error;
    console.log(`The database is up to date: the server at ${url} holds it, and migrated it at start.`);
  }
}
