import { type Caller, type Comment, commentUpdate, ErasurePolicy } from "@threadline/domain";
import { actOf, type Context } from "../ports.ts";
import { dropEmptyPlaceholder } from "./drop-placeholder.ts";

interface MemberRef {
  subject: string;
}

const ERASED_AT_ONCE = 30;

export function deactivateMember(context: Context, caller: Caller, { subject }: MemberRef): Promise<void> {
  return context.stores.lifecycle.setDeactivated(caller.workspace, subject, true, actOf(context, caller));
}

export function reactivateMember(context: Context, caller: Caller, { subject }: MemberRef): Promise<void> {
  return context.stores.lifecycle.setDeactivated(caller.workspace, subject, false, actOf(context, caller));
}

/** In short steps, so the workspace goes on working. If it is cut short, asking again finishes it. */
export async function eraseMember(context: Context, caller: Caller, { subject }: MemberRef): Promise<void> {
  const { comments, lifecycle } = context.stores;
  const { workspace } = caller;
  const act = actOf(context, caller);
  const without = (comment: Comment): Comment => ErasurePolicy.without(comment, (each) => each === subject);
  await lifecycle.markErased(workspace, subject, act);

  for (const filter of [{ author: subject }, { naming: subject }]) {
    let cursor: string | undefined;
    do {
      const page = await comments.search(workspace, { terms: [], ...filter, limit: ERASED_AT_ONCE, cursor });
      await Promise.all(
        page.items.map((found) =>
          found.author === subject
            ? comments.erase(workspace, found.id, without, act).then(() => dropEmptyPlaceholder(context, found, act))
            : comments.update(workspace, found.id, (comment) =>
                commentUpdate("comment.redacted", comment, without(comment), act),
              ),
        ),
      );
      cursor = page.nextCursor;
    } while (cursor);
  }
  await lifecycle.forget(workspace, subject);
}

/** The tombstone comes first, so nothing new arrives. If this is cut short, any server finishes it. */
export async function deleteWorkspace(
  { stores, webhooks }: Context,
  { workspace }: Pick<Caller, "workspace">,
): Promise<void> {
  const { changes, mirror, notifications, comments, lifecycle, ...others } = stores;
  await lifecycle.markDeleted(workspace);
  for (const store of [changes, webhooks, mirror, comments, notifications, ...Object.values(others), lifecycle]) {
    await store.deleteTenant(workspace);
  }
}
