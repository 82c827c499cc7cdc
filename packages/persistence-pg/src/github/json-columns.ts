import type { SealedConnection } from "@threadline/application";

export interface GitHubJsonColumns {
  "githubConnections.sealed": SealedConnection;
}
