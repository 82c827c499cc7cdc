import { randomBytes } from "node:crypto";
import { accessSync, constants, existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SetupError } from "./settings.ts";

export interface ServerAddress {
  url: string;
  operatorKey: string;
}

/** Where embedded mode keeps its database, its secrets and the address of the server that holds it. */
export class DataFolder {
  readonly path: string;

  constructor(path: string) {
    this.path = path;
    try {
      if (mkdirSync(path, { recursive: true, mode: 0o700 })) writeFileSync(join(path, ".gitignore"), "*\n");
      accessSync(path, constants.W_OK);
    } catch (error) {
      throw new SetupError(`THREADLINE_DATA_DIR must be a folder that can be written. ${(error as Error).message}`);
    }
  }

  /** Generated once, and readable by the owner alone. */
  secret(name: string): string {
    const file = join(this.path, name);
    if (!existsSync(file)) {
      // A link appears whole and never replaces a file, so commands that start together agree on one secret.
      const draft = `${file}.${process.pid}`;
      writeFileSync(draft, randomBytes(32).toString("base64url"), { mode: 0o600, flush: true });
      try {
        linkSync(draft, file);
      } catch (error) {
        if (!existsSync(file)) throw error;
      } finally {
        rmSync(draft);
      }
    }
    return readFileSync(file, "utf8").trim();
  }

  announceServer(address: ServerAddress): void {
    writeFileSync(join(this.path, "server.json"), JSON.stringify(address), { mode: 0o600 });
  }

  /** The last server to have held the folder. */
  server(): ServerAddress | undefined {
    const file = join(this.path, "server.json");
    return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
  }
}

/** Looks without making the folder. */
export function holdsDatabase(dataDir: string): boolean {
  return existsSync(join(dataDir, "postgres"));
}
