import { hash } from "node:crypto";
import {
  type Caller,
  type Comment,
  CommentThreadPolicy,
  conflict,
  gone,
  mentionRecipients,
  parentNotFound,
  type ResourceRef,
} from "@threadline/domain";
import type { Context } from "../ports.ts";
import { assertReachable } from "../resources/assert-reachable.ts";
import type { Idempotency } from "./comment-store.ts";

export interface CreateComment extends ResourceRef {
  body: string;
  parentId?: string;
  mentions?: string[];
  idempotencyKey?: string;
}

export async function createComment(context: Context, caller: Caller, input: CreateComment): Promise<Comment> {
  const { comments } = context.stores;
  assertReachable(context, caller, input);
  const body = CommentThreadPolicy.assertBody(input.body);

  const idempotency = idempotencyOf({ ...input, body });
  const earlier = idempotency && (await findEarlier(context, caller, idempotency));
  if (earlier) return earlier;

  const now = context.clock.now();
  const comment: Comment = {
    id: context.ids.next(),
    tenant: caller.workspace,
    resourceType: input.resourceType,
    resourceId: input.resourceId,
    parentId: input.parentId,
    author: caller.subject,
    agent: caller.agent,
    body,
    mentions: mentionRecipients(input.mentions ?? [], caller.subject),
    createdAt: now,
    updatedAt: now,
  };
  if (comment.parentId !== undefined) {
    CommentThreadPolicy.assertReplyable(await comments.get(caller.workspace, comment.parentId), comment);
  }

  // The store refuses only the loser of a race: with a repeat of this request, or with the parent's deletion.
  const stored =
    (await comments.add(comment, idempotency)) ?? (idempotency && (await findEarlier(context, caller, idempotency)));
  if (!stored) throw parentNotFound();
  return stored;
}

function idempotencyOf(input: CreateComment): Idempotency | undefined {
  const { idempotencyKey: key, resourceType, resourceId, parentId, body, mentions } = input;
  if (key === undefined) return undefined;
  const request = [key, resourceType, resourceId, parentId, body, mentions];
  return { key, fingerprint: hash("sha256", JSON.stringify(request), "base64url") };
}

async function findEarlier(
  { stores }: Context,
  caller: Caller,
  { key, fingerprint }: Idempotency,
): Promise<Comment | undefined> {
  const receipt = await stores.comments.findReceipt(caller.workspace, caller.subject, key);
  if (!receipt) return undefined;
  if (receipt.fingerprint !== fingerprint) {
    throw conflict("This idempotency key was used for a different comment. Send a new key with each new comment.");
  }
  const comment = await stores.comments.get(caller.workspace, receipt.commentId);
  if (!comment) throw gone("The comment that this idempotency key created has been deleted.");
  return comment;
}
