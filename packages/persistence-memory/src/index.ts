import type { Stores } from "@threadline/application";
import { createChangeLog } from "./changes/change-log.ts";
import { createCommentStore } from "./comments/comment-store.ts";
import { Workspaces } from "./workspaces.ts";

export function createMemoryStores(): Stores {
  const workspaces = new Workspaces();
  return {
    comments: createCommentStore(workspaces),
    changes: createChangeLog(workspaces),
  };
}
