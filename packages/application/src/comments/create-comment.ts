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
    const added = await comments.add(comment, idempotency);
    // The store refuses a bad parent by itself, so the parent is read only to say why.
    if (!added && parentId !== undefined)
      CommentThreadPolicy.assertReplyable(await comments.get(tenant, parentId), comment);
    return added;
  }

  const stored = await createOnce(context, caller, {
    key: input.idempotencyKey,
    content: ["comment", resourceType, resourceId, parentId, body, mentions?.toSorted(), anchor.sort()],
    create,
    get: (id) => comments.get(caller.workspace, id),
  });
  if (!stored) throw parentNotFound();
  return stored;
}
