import {
  type Anchor,
  AnchorPolicy,
  anchorKey,
  assertMentionedGroups,
  type Caller,
  type CommentDraft,
  CommentThreadPolicy,
  listedMentions,
  type Metadata,
  type ResourceRef,
  withHiddenMentions,
} from "@threadline/domain";
import { assertReachable } from "../access/assert-reachable.ts";
import { writeOn } from "../access/write-on.ts";
import { findPrompts, takeAgentTurn } from "../agents/agent-turns.ts";
import { setAttachments } from "../attachments/set-attachments.ts";
import { joinThread, participantsOf } from "../notifications/participants.ts";
import { agentInboxes } from "../notifications/tables.ts";
import type { Context } from "../ports.ts";
import { endTyping } from "../presence/set-presence.ts";
import { keyedRequest } from "../receipts/idempotency.ts";
import { resources } from "../resources/tables.ts";
import { resourceKeyOf } from "../storage/keys.ts";
import { admissibleHidden } from "./hidden-mentions.ts";
import { insertComment } from "./insert-comment.ts";
import { mentionLookups, namedIn, sortMentions } from "./mentions.ts";
import { asShownTo } from "./shown-to.ts";
import { commentOf, comments } from "./tables.ts";
import { asAnsweredTo, noteMissed, overdueAmong, type PostedComment, withUnreachable } from "./unreachable.ts";

export interface CreateComment extends ResourceRef {
  body?: string;
  parentId?: string;
  mentions?: string[];
  anchor?: Anchor;
  metadata?: Metadata;
  attachments?: string[];
  idempotencyKey?: string;
}

export async function createComment(context: Context, caller: Caller, input: CreateComment): Promise<PostedComment> {
  const { resourceType, resourceId, parentId, anchor, attachments = [], idempotencyKey } = input;
  const { workspace: tenant, subject: author, agent } = caller;
  const body = CommentThreadPolicy.assertBody(input.body, attachments);
  AnchorPolicy.assertValid(input);
  const { named, hidden } = await namedIn(context, caller, { body, mentions: input.mentions }, async () => {
    await assertReachable(context, caller, input);
    return input;
  });
  const values = Object.entries(input.metadata ?? {});
  const metadata = values.length > 0 ? input.metadata : undefined;
  const content = ["comment", resourceType, resourceId, parentId, body, input.mentions?.toSorted(), values.sort()];
  if (attachments.length > 0) content.push(attachments);
  if (anchor) content.push(anchorKey(anchor));
  const keyed = idempotencyKey === undefined ? undefined : keyedRequest(caller, idempotencyKey, content);
  const resourceKey = resourceKeyOf(input);
  const prompts = agent && (await findPrompts(context, caller, parentId));

  const everybody = [...named, ...hidden];
  const load = {
    receipt: keyed?.receipt,
    resource: resources.byKey({ key: resourceKey }),
    parent: parentId === undefined ? undefined : comments.byKey({ id: parentId }),
    participants: parentId === undefined ? [] : participantsOf(resourceKey, parentId, [author, ...everybody]),
    inbox: agent && parentId !== undefined ? agentInboxes.byKey({ recipient: author }) : undefined,
    ...mentionLookups(everybody),
  };
  const needs = { resource: input, permission: "comments:write", mentioned: everybody } as const;
  const created = await writeOn(context, caller, needs, load, async (found, tx, viewer) => {
    const { receipt, resource, parent, participants, inbox } = found;
    if (keyed && receipt) {
      const first = commentOf(await keyed.replay(tx, receipt, comments.byKey));
      return withUnreachable(tx, first, await overdueAmong(tx, first, first.mentions ?? []));
    }

    const { mentions, mentionedGroups } = await sortMentions(tx, viewer, input, named, found);
    let draft: CommentDraft = {
      id: context.ids.next(),
      tenant,
      resourceType,
      resourceId,
      parentId,
      author,
      agent,
      body,
      mentions: mentions.length > 0 ? mentions : undefined,
      mentionedGroups: assertMentionedGroups(mentionedGroups),
      listedMentions: input.mentions && listedMentions([...mentions, ...mentionedGroups]),
      anchor,
      metadata,
    };
    if (prompts) {
      // A refusal for the turn must say nothing about a thread elsewhere.
      if (parentId !== undefined) CommentThreadPolicy.assertReplyable(parent, draft);
      draft.agentTurn = await takeAgentTurn(tx, prompts, draft);
    }
    if (hidden.length > 0) draft = withHiddenMentions(draft, await admissibleHidden(tx, hidden, draft, prompts));
    if (attachments.length > 0) draft.attachments = await setAttachments(tx, draft, attachments);
    const { comment, change } = CommentThreadPolicy.create(draft, { parent, latestAt: resource?.clock, now: tx.now });
    if (inbox) change.listedUpTo = inbox.listedUpTo;

    const row = Object.assign({}, comment, {
      resourceKey,
      seq: tx.append(caller.isAway ? { ...change, isAway: true } : change),
      resolved: parent?.resolved ?? false,
    });
    insertComment(tx, row, resource);
    joinThread(tx, row, [author, ...(comment.mentions ?? [])], row.seq, participants);
    keyed?.keepReceipt(tx, comment.id);
    const posted = await withUnreachable(tx, comment);
    noteMissed(tx, posted, comment.mentions ?? []);
    return posted;
  });
  endTyping(context, created, resourceKey);
  return asShownTo(context, caller, await asAnsweredTo(context, caller, created));
}
