import {
  type Caller,
  type Comment,
  CommentThreadPolicy,
  type Metadata,
  mentionRecipients,
  parentNotFound,
  type ResourceRef,
} from "@threadline/domain";
import type { Context } from "../ports.ts";
import { createOnce } from "../receipts/create-once.ts";
import type { Idempotency } from "../receipts/receipt-store.ts";
import { assertReachable } from "../resources/assert-reachable.ts";
import { mentionsInText } from "./mentions-in-text.ts";

export interface CreateComment extends ResourceRef {
  body: string;
  parentId?: string;
  mentions?: string[];
  metadata?: Metadata;
  idempotencyKey?: string;
}

export async function createComment(context: Context, caller: Caller, input: CreateComment): Promise<Comment> {
  const { comments } = context.stores;
  const { resourceType, resourceId, parentId, mentions } = input;
  assertReachable(context, caller, input);
  const body = CommentThreadPolicy.assertBody(input.body);
  const anchor = Object.entries(input.metadata ?? {});

  async function create(idempotency?: Idempotency): Promise<Comment | undefined> {
    const tenant = caller.workspace;
    if (parentId !== undefined) {
      CommentThreadPolicy.assertReplyable(await comments.get(tenant, parentId), { tenant, resourceType, resourceId });
    }
    const mentioned = mentions ?? (await mentionsInText(context, caller, body));
    const now = context.clock.now();
    const comment: Comment = {
      id: context.ids.next(),
      tenant,
      resourceType,
      resourceId,
      parentId,
      author: caller.subject,
      agent: caller.agent,
      body,
      mentions: mentionRecipients(mentioned, caller.subject),
      metadata: anchor.length > 0 ? input.metadata : undefined,
      reactions: [],
      version: 1,
      createdAt: now,
      updatedAt: now,
    };
    return comments.add(comment, idempotency);
  }

  const stored = await createOnce(context, caller, {
    key: input.idempotencyKey,
    content: ["comment", resourceType, resourceId, parentId, body, mentions?.toSorted(), anchor.sort()],
    create,
    get: (id) => comments.get(caller.workspace, id),
  });
  // The parent was deleted between the check and the write.
  if (!stored) throw parentNotFound();
  return stored;
}
