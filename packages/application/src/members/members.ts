import { assertWebUrl, type Caller, type Member, ProfilePolicy, queryTerms } from "@threadline/domain";
import type { PageRequest } from "../paging.ts";
import type { Context } from "../ports.ts";
import type { MemberRule } from "./member-store.ts";

export async function recordProfile({ stores, clock }: Context, caller: Caller): Promise<void> {
  if (!ProfilePolicy.isMember(caller)) return;
  const apply: MemberRule["apply"] = (known) => ProfilePolicy.fromToken(known, caller, clock.now());
  await stores.members.update(caller.workspace, [{ subject: caller.subject, apply }]);
}

export async function syncMembers(
  { stores, clock }: Context,
  caller: Caller,
  { members }: { members: Member[] },
): Promise<{ synced: number }> {
  const at = clock.now();
  const rules = members.map((member, index): MemberRule => {
    assertWebUrl(`members.${index}.picture`, member.picture);
    return { subject: member.subject, apply: (known) => ProfilePolicy.fromSync(known, member, at) };
  });
  await stores.members.update(caller.workspace, rules);
  return { synced: members.length };
}

export async function listMembers(
  { stores }: Context,
  caller: Caller,
  { q = "", ...page }: PageRequest & { q?: string },
): Promise<{ members: Member[]; nextCursor?: string }> {
  const query = { ...page, terms: queryTerms(q), scope: caller.scope };
  if (query.terms.length === 0 && q.trim() !== "") return { members: [] };
  const { items, nextCursor } = await stores.members.list(caller.workspace, query);
  return { members: items, nextCursor };
}
