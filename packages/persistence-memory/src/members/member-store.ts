import type { MemberStore } from "@threadline/application";
import { type Member, memberSortName, memberTerms, ResourceAccessPolicy } from "@threadline/domain";
import { compareKeys, type Order, sortedPage } from "../paging.ts";
import type { Workspaces } from "../workspaces.ts";

const BY_NAME: Order<Member> = { shape: ["text", "text"], keyOf: (member) => [memberSortName(member), member.subject] };

export function createMemberStore(workspaces: Workspaces): MemberStore {
  return {
    deleteTenant: async (workspace) => workspaces.of(workspace).members.clear(),

    async update(workspace, rules) {
      const rows = workspaces.of(workspace);
      for (const { subject, apply } of rules) {
        const update = apply(rows.members.get(subject));
        if (update) rows.members.set(subject, { member: update.member, asOf: update.asOf });
        if (update?.change) rows.append(update.change);
      }
    },

    async get(workspace, subjects) {
      const members = subjects.flatMap((subject) => workspaces.of(workspace).members.get(subject)?.member ?? []);
      return structuredClone(members.sort((a, b) => compareKeys([a.subject], [b.subject])));
    },

    async list(workspace, query) {
      const rows = workspaces.of(workspace);
      const visible = [...rows.comments.values()].filter(({ item }) => ResourceAccessPolicy.canSee(query, item));
      const found = [...rows.members.values()]
        .map((record) => record.member)
        .filter((member) => !rows.bars.get(member.subject)?.deactivated)
        .filter((member) => query.terms.every((term) => memberTerms(member).some((own) => own.startsWith(term))))
        .filter((member) => !query.scope || visible.some(({ item }) => item.author === member.subject));
      return sortedPage(found, query, BY_NAME, (member) => member);
    },
  };
}
