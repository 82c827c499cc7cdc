import type { Change, ResourceRef } from "@threadline/domain";
import type { ChangeConsumer } from "../changes/change-consumer.ts";

export interface MentionRaised extends ResourceRef {
  /** With the workspace, identifies the event. It is the same when the event comes again after a crash. */
  seq: number;
  workspace: string;
  commentId: string;
  parentId?: string;
  actor: string;
  recipients: string[];
  at: string;
}

export type MentionHandler = (event: MentionRaised) => void | Promise<void>;

const RETRY_DELAYS_MS = [100, 1_000, 5_000, 30_000, 120_000];

/** Raises mentions from the log, so a handler can neither fail a comment nor miss one in a crash. */
export function mentionConsumer(name: string, handle: MentionHandler): ChangeConsumer {
  return {
    name,
    batchSize: 1,
    retryDelaysMs: RETRY_DELAYS_MS,
    wants: (change) => change.mentioned !== undefined,
    async consume(workspace, changes) {
      for (const change of changes) {
        const event = mentionRaisedBy(workspace, change);
        if (event) await handle(event);
      }
    },
  };
}

function mentionRaisedBy(workspace: string, change: Change): MentionRaised | undefined {
  const { seq, resourceType, resourceId, commentId, parentId, actor, mentioned, at } = change;
  if (!mentioned || !resourceType || !resourceId || !commentId || !actor) return undefined;
  return { seq, workspace, resourceType, resourceId, commentId, parentId, actor, recipients: mentioned, at };
}
