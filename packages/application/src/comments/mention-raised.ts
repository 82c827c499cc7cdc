import { NOBODY, type ResourceRef } from "@threadline/domain";
import type { ChangeConsumer } from "../changes/change-consumer.ts";
import { changeId } from "../changes/change-event.ts";
import { statusOf } from "../members/tables.ts";
import type { Context } from "../ports.ts";

export interface MentionRaised extends ResourceRef {
  /** With the workspace, identifies the event. It is the same when the event comes again after a crash. */
  id: string;
  /** Its place in the workspace's log. Unlike the id, it can be given out again after a restore. */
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
export function mentionConsumer({ access, read }: Context, name: string, handle: MentionHandler): ChangeConsumer {
  return {
    name,
    concurrency: 4,
    batchSize: 1,
    retryDelaysMs: RETRY_DELAYS_MS,
    wants: (change) => change.mentioned !== undefined,
    async consume(workspace, changes) {
      for (const change of changes) {
        if (!change.mentioned || change.actor === NOBODY) continue;
        const { seq, resourceType, resourceId, commentId, parentId, actor, at } = change;
        // The change may have been read from the log before its author's erasure.
        if (seq < ((await read(workspace).get(statusOf(actor)))?.erasedSeq ?? 0)) continue;
        const recipients = [...(await access.whoMaySee(workspace, change, change.mentioned))];
        if (recipients.length === 0) continue;
        const ids = { id: changeId(change), seq, workspace, resourceType, resourceId, commentId, parentId };
        await handle({ ...ids, actor, recipients, at });
      }
    },
  };
}
