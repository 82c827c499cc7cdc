import {
  type Caller,
  type Comment,
  CommentThreadPolicy,
  type Metadata,
  mentionRecipients,
  type ResourceRef,
} from "@threadline/domain";
import { assertReachable } from "../access/assert-reachable.ts";
import { stillErased } from "../members/still-erased.ts";
import { statusOf } from "../members/tables.ts";
import { joinThread, participantsOf } from "../notifications/participants.ts";
import type { Context } from "../ports.ts";
import { withOwnReactions } from "../reactions/own-reactions.ts";
import { keyedRequest } from "../receipts/idempotency.ts";
import { resources } from "../resources/tables.ts";
import { resourceKeyOf } from "../storage/keys.ts";
import { insertComment } from "./insert-comment.ts";
import { mentionsInText } from "./mentions-in-text.ts";
import { commentOf, comments } from "./tables.ts";

export interface CreateComment extends ResourceRef {
  body: string;
  parentId?: string;
  mentions?: string[];
  metadata?: Metadata;
  idempotencyKey?: string;
}

export async function createComment(context: Context, caller: Caller, input: CreateComment): Promise<Comment> {
  const { resourceType, resourceId, parentId, idempotencyKey } = input;
  const { workspace: tenant, subject: author, agent } = caller;
  await assertReachable(context, caller, input);
  const body = CommentThreadPolicy.assertBody(input.body);
  const named = mentionRecipients(input.mentions ?? (await mentionsInText(context, caller, body)), author) ?? [];
  const anchor = Object.entries(input.metadata ?? {});
  const metadata = anchor.length > 0 ? input.metadata : undefined;
  const content = ["comment", resourceType, resourceId, parentId, body, input.mentions?.toSorted(), anchor.sort()];
  const keyed = idempotencyKey === undefined ? undefined : keyedRequest(caller, idempotencyKey, content);
  const resourceKey = resourceKeyOf(input);

  const load = {
    receipt: keyed?.receipt,
    resource: resources.byKey({ key: resourceKey }),
    parent: parentId === undefined ? undefined : comments.byKey({ id: parentId }),
    participants: parentId === undefined ? [] : participantsOf(resourceKey, parentId, [author, ...named]),
    statuses: named.map(statusOf),
  };
  const created = await context.write(
    caller,
    load,
    async ({ receipt, resource, parent, participants, statuses }, tx) => {
      if (keyed && receipt) return commentOf(await keyed.replay(tx, receipt, comments.byKey));

      const erased = await stillErased(tx, named, statuses);
      const mentioned = named.filter((subject) => !erased.has(subject));
      const mentions = mentioned.length > 0 ? mentioned : undefined;
      const draft = {
        id: context.ids.next(),
        tenant,
        resourceType,
        resourceId,
        parentId,
        author,
        agent,
        body,
        mentions,
        metadata,
      };
      const { comment, change } = CommentThreadPolicy.create(draft, { parent, latestAt: resource?.clock, now: tx.now });

      const row = Object.assign({}, comment, {
        resourceKey,
        seq: tx.append(change),
        resolved: parent?.resolved ?? false,
      });
      insertComment(tx, row, resource);
      joinThread(tx, row, [author, ...mentioned], row.seq, participants);
      keyed?.keepReceipt(tx, comment.id);
      return comment;
    },
  );
  return withOwnReactions(context, caller, created);
}
