import type { Comment, ResourceRef, ThreadStatus, Viewer } from "@threadline/domain";
import type { Page, PageRequest } from "../paging.ts";

/** Terms that follow each other in a text. */
export interface Pattern {
  terms: string[];
  /** The last term may be the start of a longer one. */
  isPrefix?: boolean;
  /** The comment must also have this term, which stands for a mention that it shows. */
  mention?: string;
}

/** A comment must match every clause, and a clause by any of its patterns. */
export type TextQuery = Pattern[][];

export interface Named {
  /** A subject, or a group's id. */
  id: string;
  name: string;
  isGroup: boolean;
}

export interface Snippet {
  text: string;
  /** In UTF-16 code units, in order and apart. */
  ranges: { start: number; end: number }[];
}

/** The rules of matching. */
export interface TextSearch {
  parseQuery(q: string): TextQuery;
  /** For `SearchStore.names`. */
  nameStartsIn(query: TextQuery): string[];
  /** Lets the query also match mentions that show these names. */
  withNames(query: TextQuery, names: Named[]): TextQuery;
  /** `names` gives the display name of each mentioned subject. */
  snippetOf(
    source: string,
    names: ReadonlyMap<string, string>,
    query: TextQuery,
    besides?: { fileNames: string[]; quote?: string },
  ): Snippet;
}

export interface CommentSearch extends Partial<ResourceRef>, PageRequest {
  query: TextQuery;
  /** As it was typed, for comments that have yet to be reindexed. */
  q?: string;
  /** Only what they may see. */
  viewer?: Viewer;
  author?: string;
  mentioned?: string;
  /** Mentioned, or the resolver. It may find a few others too. */
  naming?: string;
  status?: ThreadStatus;
}

/** A row whose terms an earlier release made. */
export interface Unindexed {
  workspace: string;
  kind: "comment" | "member";
  id: string;
}

export interface SearchStore {
  /** Last added first. */
  comments(workspace: string, search: CommentSearch): Promise<Page<Comment>>;
  /**
   * Members and groups with a term that starts with any of these, and first those with most. A start that ends in a
   * space is a whole term.
   */
  names(workspace: string, starts: string[], limit: number): Promise<Named[]>;
  /** Of all workspaces. Members come first, and then each workspace's newest comments. */
  unindexed(limit: number): Promise<Unindexed[]>;
}
