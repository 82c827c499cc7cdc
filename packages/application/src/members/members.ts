import {
  assertWebUrl,
  type Caller,
  type Member,
  type MemberRecord,
  type MemberUpdate,
  ProfilePolicy,
  queryTerms,
} from "@threadline/domain";
import type { PageRequest } from "../paging.ts";
import type { Context } from "../ports.ts";
import type { Write } from "../writer/write.ts";
import { type MemberRow, members } from "./tables.ts";

/**
 * Each new token comes here, and most say what is known already. It writes nothing until `admission` has resolved.
 * Returns whether the profile has changed.
 */
export async function recordProfile(context: Context, caller: Caller, admission?: Promise<void>): Promise<boolean> {
  if (!ProfilePolicy.isMember(caller)) return false;
  const member = members.byKey(caller);
  const known = await context.read(caller.workspace).get(member);
  const update = ProfilePolicy.fromToken(recordOf(known), caller, context.clock.now());
  if (!update) return false;

  await admission;
  const saved = context.write(caller, { member }, (found, tx) =>
    save(tx, ProfilePolicy.fromToken(recordOf(found.member), caller, tx.now)),
  );
  // When only the profile's date moves, no answer depends on it, and a read must not wait for the workspace's writes.
  if (update.change) await saved;
  else saved.catch(() => {});
  return update.change !== undefined;
}

export async function syncMembers(
  context: Context,
  caller: Caller,
  input: { members: Member[] },
): Promise<{ synced: number }> {
  for (const [index, member] of input.members.entries()) assertWebUrl(`members.${index}.picture`, member.picture);
  await context.write(caller, { known: input.members.map(members.byKey) }, async (_found, tx) => {
    // Each is read at its turn, because a subject may come twice.
    for (const member of input.members) {
      save(tx, ProfilePolicy.fromSync(recordOf(await tx.get(members.byKey(member))), member, tx.now));
    }
  });
  return { synced: input.members.length };
}

export async function listMembers(
  { stores, access }: Context,
  caller: Caller,
  { q = "", ...page }: PageRequest & { q?: string },
): Promise<{ members: Member[]; nextCursor?: string }> {
  const terms = queryTerms(q);
  if (terms.length === 0 && q.trim() !== "") return { members: [] };
  const { scope } = await access.viewerOf(caller);
  const { items, nextCursor } = await stores.members.list(caller.workspace, { ...page, terms, scope });
  return { members: items, nextCursor };
}

function recordOf(row: MemberRow | undefined): MemberRecord | undefined {
  return row && { member: row, asOf: row.asOf };
}

function save(tx: Write, update: MemberUpdate | undefined): void {
  if (update) tx.put(members, { ...update.member, asOf: update.asOf });
  if (update?.change) tx.append(update.change);
}
