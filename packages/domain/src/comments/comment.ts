import type { ResourceRef } from "../resources/resource.ts";

export interface Comment extends ResourceRef {
  id: string;
  tenant: string;
  parentId?: string;
  author: string;
  agent?: true;
  body: string;
  mentions?: string[];
  createdAt: string;
  updatedAt: string;
}
