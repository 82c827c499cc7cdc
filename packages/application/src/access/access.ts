import { type Caller, NOBODY, type ResourceRef, type Viewer } from "@threadline/domain";
import { stillErased } from "../members/still-erased.ts";
import { Reader } from "../storage/reader.ts";
import type { Stores } from "../stores.ts";

/** The one place that knows who may see what. A Caller has no scope, so no use case can go by the token alone. */
export interface Access {
  /** What may this caller see? */
  viewerOf(caller: Caller): Promise<Viewer>;
  /** Which of these people may see this resource? They have no token at hand, so it goes by what is stored. */
  whoMaySee(workspace: string, resource: ResourceRef, subjects: string[]): Promise<Set<string>>;
}

export function createAccess({ workspaces, tables }: Stores): Access {
  return {
    viewerOf: async ({ workspace, subject, role, resourcesClaim }) => ({
      workspace,
      subject,
      role,
      scope: resourcesClaim,
    }),

    // Nothing stored tells one resource from another: all are open to whoever is neither deactivated nor erased.
    async whoMaySee(workspace, _resource, subjects) {
      const view = await workspaces.view(workspace);
      const statuses = await Promise.all(subjects.map((subject) => view.statusOf(subject)));
      const erased = await stillErased(new Reader(tables, workspace), subjects, statuses);
      return new Set(
        subjects.filter(
          (subject, index) => subject !== NOBODY && !statuses[index]?.deactivated && !erased.has(subject),
        ),
      );
    },
  };
}
