import type { Exchange } from "../../load/http.ts";
import type { Draft, Seeded } from "./seed.ts";

/** The fields that both sides answer with. */
export interface Comment {
  id: string;
  tenant: string;
  resourceType: string;
  resourceId: string;
  parentId?: string | null;
  author: string;
  body: string;
  createdAt: string;
  updatedAt: string;
}

export interface Count {
  resourceId: string;
  comments: number;
  unresolved: number;
  lastActivityAt: string;
}

/** One side's requests, and the comments that it was seeded with. */
export interface Api {
  seeded: Seeded;
  list(resourceId: string, reader: string): Exchange<Comment[]>;
  create(draft: Draft): Exchange<Comment>;
  counts(resourceIds: string[], reader: string): Exchange<Count[]>;
}
