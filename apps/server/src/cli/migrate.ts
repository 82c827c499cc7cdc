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
    const holder =
      (error as Error).cause instanceof FolderInUseError ? new DataFolder(settings.dataDir).server() : undefined;
    const ready = holder && (await fetch(`${holder.url}/readyz`).catch(() => undefined));
    if (!ready?.ok) throw error;
    console.log(`The database is up to date: the server at ${holder?.url} holds it, and migrated it at start.`);
  }
}
