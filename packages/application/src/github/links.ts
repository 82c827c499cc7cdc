import {
  type Caller,
  conflict,
  GITHUB_RESOURCE_TYPE,
  type ItemRef,
  invalidField,
  itemAddressIn,
  itemKey,
  itemResource,
  LIMITS,
  notFound,
  ResourceAccessPolicy,
  type ResourceRef,
} from "@threadline/domain";
import { actOf, type Context } from "../ports.ts";
import { assertReachable } from "../resources/assert-reachable.ts";
import { MirrorReader } from "./mirror-reader.ts";
import type { ItemView } from "./views.ts";

export async function linkGitHubItem(
  context: Context,
  caller: Caller,
  { url, ...resource }: ResourceRef & { url: string },
): Promise<ItemView> {
  const { mirror } = context.stores;
  assertReachable(context, caller, resource);
  if (resource.resourceType === GITHUB_RESOURCE_TYPE)
    throw invalidField("resourceType", "must be one of your own, not github");
  const address = itemAddressIn(url);
  if (!address)
    throw invalidField("url", "must be that of an issue or a pull request, such as https://github.com/acme/app/pull/7");

  const reader = new MirrorReader(context, caller);
  const item = await reader.itemAt(address);
  if (!item) throw notFound("That issue or pull request is not in the mirror. Is its repository connected?");

  const linked = await mirror.linkedItems(caller.workspace, resource);
  if (linked.length >= LIMITS.githubLinks && !linked.includes(item.row.id)) {
    throw conflict(`A resource can be linked to ${LIMITS.githubLinks} items. Unlink one first.`);
  }
  await mirror.setLink(caller.workspace, resource, item.row.id, true, actOf(context, caller));
  return reader.view(item);
}

export async function unlinkGitHubItem(context: Context, caller: Caller, input: ResourceRef & ItemRef): Promise<void> {
  assertReachable(context, caller, input);
  ResourceAccessPolicy.assertVisible(caller, itemResource(itemKey(input)));
  await context.stores.mirror.setLink(caller.workspace, input, itemKey(input), false, actOf(context, caller));
}
