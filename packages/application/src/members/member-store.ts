import type { Member, ResourceScope } from "@threadline/domain";
import type { Page, PageRequest } from "../paging.ts";

export interface MemberQuery extends PageRequest {
  terms: string[];
  /** Only those who have a comment on one of these resources. */
  scope?: ResourceScope;
}

export interface MemberStore {
  /** Leaves out the deactivated. */
  list(workspace: string, query: MemberQuery): Promise<Page<Member>>;
}
