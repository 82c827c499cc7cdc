import type { ResourceStore } from "@threadline/application";
import type { Session } from "../database/database.ts";
import { countComments } from "./count-comments.ts";
import { listResources } from "./list-resources.ts";

export function createResourceStore(db: Session): ResourceStore {
  return {
    count: (workspace, resources, reader) => countComments(db, workspace, resources, reader),
    list: (workspace, request) => listResources(db, workspace, request),
  };
}
