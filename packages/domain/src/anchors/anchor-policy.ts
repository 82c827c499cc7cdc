import { type Acting, ResourceOwnershipPolicy } from "../access/resource-ownership-policy.ts";
import type { Act } from "../changes/change.ts";
import type { Comment } from "../comments/comment.ts";
import { type CommentUpdate, commentUpdate } from "../comments/comment-change.ts";
import { assertTopLevel } from "../comments/resolution-policy.ts";
import { invalidField } from "../errors.ts";
import { type Anchor, anchorKey, quoteOf } from "./anchor.ts";

const FIELDS: Record<Anchor["kind"], { required: string[]; optional: string[] }> = {
  text: { required: ["quote"], optional: ["prefix", "suffix", "start", "id"] },
  element: { required: ["id"], optional: [] },
  point: { required: ["id", "x", "y"], optional: [] },
};

export const AnchorPolicy = {
  /** Its schema has checked each field. This checks that they belong together. */
  assertValid({ anchor, parentId }: Pick<Comment, "anchor" | "parentId">): void {
    if (!anchor) return;
    if (parentId) throw invalidField("anchor", "belongs on a top-level comment, not on a reply");
    const { kind, ...fields } = anchor;
    const { required, optional } = FIELDS[kind];
    const missing = required.find((field) => !(field in fields));
    if (missing) throw invalidField(`anchor.${missing}`, `is required for the kind "${kind}"`);
    const extra = Object.keys(fields).find((field) => !required.includes(field) && !optional.includes(field));
    if (extra) throw invalidField(`anchor.${extra}`, `does not belong to the kind "${kind}"`);
    if (quoteOf({ anchor })?.trim() === "") throw invalidField("anchor.quote", "must not be only spaces");
  },

  /** The quote shows as part of its author's comment, so other members may not replace it. */
  canMove(root: Comment, caller: Acting): boolean {
    return ResourceOwnershipPolicy.isAuthorOrAdmin(root, caller);
  },

  /** It is no edit: the version stays, and nobody is told. */
  move(root: Comment, anchor: Anchor | undefined, act: Act): CommentUpdate | undefined {
    assertTopLevel(root);
    AnchorPolicy.assertValid({ anchor });
    if ((anchor && anchorKey(anchor)) === (root.anchor && anchorKey(root.anchor))) return undefined;
    return commentUpdate("comment.moved", root, { anchor }, act);
  },
};
