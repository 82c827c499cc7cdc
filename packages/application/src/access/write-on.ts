import {
  type Caller,
  CommentThreadPolicy,
  type Permission,
  PermissionPolicy,
  ResourceAccessPolicy,
  type ResourceRef,
  resourceNotFound,
  type ThreadlineError,
  type Viewer,
} from "@threadline/domain";
import { commentNotFound } from "../comments/get-comment.ts";
import { type CommentRow, comments } from "../comments/tables.ts";
import type { Context } from "../ports.ts";
import type { Found, Lookups } from "../storage/reader.ts";
import type { Lookup } from "../storage/table.ts";
import type { Write } from "../writer/write.ts";
import { listsOf, settingsOf } from "./cached-rules.ts";
import { loadRules, lookupsOfRules } from "./stored-rules.ts";
import { SETTINGS } from "./tables.ts";

interface Needs {
  permission: Permission;
  /** Others whom the write will ask about, so that they are loaded along with the caller. */
  mentioned?: string[];
}

/** A write about one resource. The caller's access holds at its commit, and the viewer has the role that they have there. */
export async function writeOn<Wanted extends Lookups, Result>(
  context: Context,
  caller: Caller,
  needs: Needs & { resource: ResourceRef },
  load: Wanted,
  decide: (found: Found<Wanted>, tx: Write, viewer: Viewer) => Result | Promise<Result>,
): Promise<Result> {
  const { resource } = needs;
  CommentThreadPolicy.assertValidTarget(resource, context.resourceTypes);
  const rules = await rowsToDecide(context, caller, resource, needs);
  return context.write(
    caller,
    Object.assign({ settings: SETTINGS, rules }, load),
    async (found, tx) => decide(found, tx, await authorize(tx, caller, resource, needs, resourceNotFound)),
    (tx) => prefetch(tx, caller, resource, needs),
  );
}

/** The same for a write about one comment. */
export function writeOnComment<Wanted extends Lookups, Result>(
  context: Context,
  caller: Caller,
  needs: Needs & { id: string },
  load: Wanted,
  decide: (found: Found<Wanted> & { comment: CommentRow }, tx: Write, viewer: Viewer) => Result | Promise<Result>,
): Promise<Result> {
  const lookup = comments.byKey({ id: needs.id });
  return context.write(
    caller,
    Object.assign({ settings: SETTINGS, comment: lookup }, load),
    async (found, tx) => {
      const comment = found.comment as CommentRow | undefined;
      if (!comment) throw commentNotFound();
      const viewer = await authorize(tx, caller, comment, needs, commentNotFound);
      return decide(found as Found<Wanted> & { comment: CommentRow }, tx, viewer);
    },
    async (tx) => {
      const comment = await tx.get(lookup);
      if (comment) await prefetch(tx, caller, comment, needs);
    },
  );
}

/** For each resource, the caller as they may act on it within this write, or undefined if they may not see it. */
export async function viewersIn(tx: Write, caller: Caller, resources: ResourceRef[]): Promise<(Viewer | undefined)[]> {
  const { subject } = caller;
  const questions = resources.map((resource) => ({ subject, resource }));
  const rules = caller.role === "service" || questions.length === 0 ? undefined : await loadRules(tx, questions);
  const viewer = ResourceAccessPolicy.viewerOf(
    caller,
    rules && {
      defaultAccess: rules.defaultAccess,
      isSyncedGuest: rules.guestOf(subject)?.bySync ?? false,
      groups: rules.groupsOf(subject),
    },
  );
  return resources.map((resource) => {
    const role = ResourceAccessPolicy.roleOn(viewer, resource, rules?.grantsOn(resource));
    return role && (role === viewer.role ? viewer : { ...viewer, role });
  });
}

async function authorize(
  tx: Write,
  caller: Caller,
  resource: ResourceRef,
  { permission }: Needs,
  notFound: () => ThreadlineError,
): Promise<Viewer> {
  const [viewer] = await viewersIn(tx, caller, [resource]);
  if (!viewer) throw notFound();
  PermissionPolicy.assertGrantedOnResource(viewer.role, permission);
  tx.holdsWhile(async (last) => {
    const [now] = await viewersIn(last, caller, [resource]);
    return now?.role === viewer.role && now.guest === viewer.guest;
  });
  return viewer;
}

/** Guesses from the cache, so that the write loads its rules with its other rows. A wrong guess costs it a round trip. */
async function rowsToDecide(
  { stores }: Context,
  { workspace, subject }: Caller,
  resource: ResourceRef,
  { mentioned = [] }: Needs,
): Promise<Lookup[]> {
  const view = stores.workspaces.lastView(workspace) ?? (await stores.workspaces.view(workspace));
  if (!(await settingsOf(stores.tables, view, workspace)).settings) return [];
  const [list] = await listsOf(stores.tables, view, workspace, [resource]);
  return lookupsOfRules([subject, ...mentioned], resource, list?.grants);
}

async function prefetch(tx: Write, caller: Caller, resource: ResourceRef, { mentioned = [] }: Needs): Promise<void> {
  await loadRules(
    tx,
    [caller.subject, ...mentioned].map((subject) => ({ subject, resource })),
  );
}
