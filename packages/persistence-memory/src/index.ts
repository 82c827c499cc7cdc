import type { Stores } from "@threadline/application";
import { createChangeLog } from "./changes/change-log.ts";
import { createCommentStore } from "./comments/comment-store.ts";
import { createMirrorStore } from "./github/mirror-store.ts";
import { createLifecycleStore } from "./lifecycle/lifecycle-store.ts";
import { createMemberStore } from "./members/member-store.ts";
import { createNotificationStore } from "./notifications/notification-store.ts";
import { createReceiptStore } from "./receipts/receipt-store.ts";
import { createResourceStore } from "./resources/resource-store.ts";
import { createTimelineStore } from "./timelines/timeline-store.ts";
import { Workspaces } from "./workspaces.ts";

/** `onAppend` hears of each write just before it lands. */
export function createMemoryStores(onAppend: (workspace: string) => void = () => {}): Stores {
  const workspaces = new Workspaces(onAppend);
  return {
    comments: createCommentStore(workspaces),
    receipts: createReceiptStore(workspaces),
    members: createMemberStore(workspaces),
    resources: createResourceStore(workspaces),
    timelines: createTimelineStore(workspaces),
    notifications: createNotificationStore(workspaces),
    mirror: createMirrorStore(workspaces),
    lifecycle: createLifecycleStore(workspaces),
    changes: createChangeLog(workspaces),
  };
}
