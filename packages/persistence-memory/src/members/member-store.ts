import { comments, hashKey, type MemberStore, memberStatuses, members } from "@threadline/application";
import { type Member, memberSortName, memberTerms, ResourceAccessPolicy } from "@threadline/domain";
import { type Order, sortedPage } from "../paging.ts";
import type { Workspaces } from "../workspaces.ts";

const BY_NAME: Order<Member> = { shape: ["text", "text"], keyOf: (member) => [memberSortName(member), member.subject] };

export function createMemberStore(workspaces: Workspaces): MemberStore {
  return {
    async list(workspace, query) {
      const visible = workspaces.rows(workspace, comments).filter((row) => ResourceAccessPolicy.canSee(query, row));
      const deactivated = workspaces.rows(workspace, memberStatuses, { deactivated: true }).map(({ key }) => key);
      const found = workspaces
        .rows(workspace, members)
        .filter(({ subject }) => !deactivated.includes(hashKey(subject)))
        .filter((member) => query.terms.every((term) => memberTerms(member).some((own) => own.startsWith(term))))
        .filter(({ subject }) => !query.scope || visible.some(({ author }) => author === subject));
      return sortedPage(found, query, BY_NAME, ({ subject, name, picture, agent }) => ({
        subject,
        name,
        picture,
        agent,
      }));
    },
  };
}
