import type { Member, MemberRecord, MemberUpdate, ResourceScope } from "@threadline/domain";
import type { TenantData } from "../lifecycle/lifecycle-store.ts";
import type { Page, PageRequest } from "../paging.ts";

export interface MemberQuery extends PageRequest {
  terms: string[];
  /** Only those who have a comment on one of these resources. */
  scope?: ResourceScope;
}

export interface MemberRule {
  subject: string;
  apply(known: MemberRecord | undefined): MemberUpdate | undefined;
}

export interface MemberStore extends TenantData {
  /** Applies each rule in turn to its member as stored, with no other write between. */
  update(workspace: string, rules: MemberRule[]): Promise<void>;
  /** Those of the subjects who are members, by subject. */
  get(workspace: string, subjects: string[]): Promise<Member[]>;
  /** Leaves out the deactivated. */
  list(workspace: string, query: MemberQuery): Promise<Page<Member>>;
}
