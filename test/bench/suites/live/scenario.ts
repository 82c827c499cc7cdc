import type { ServerProcess } from "../../servers/server-process.ts";

/** A new database. The servers started on it are stopped when the scenario ends. */
export interface Stage {
  databaseUrl: string;
  startServer(env?: Record<string, string>): Promise<ServerProcess>;
}

export interface Finding {
  title: string;
  measured: string;
  target: string;
  isMet: boolean;
}

export interface Scenario {
  /** What `--only` takes. */
  name: string;
  run(stage: Stage): Promise<Finding[]>;
}
