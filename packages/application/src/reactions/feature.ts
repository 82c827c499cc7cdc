import { type CommentRow, comments } from "../comments/tables.ts";
import { inShortWrites } from "../lifecycle/short-writes.ts";
import type { Feature } from "../ports.ts";
import type { Snapshot } from "../stores.ts";
import { exportRows } from "../transfer/export-rows.ts";
import { type ReactionRecord, reactionImporter } from "./import-reactions.ts";
import { type ReactionRow, reactions } from "./tables.ts";
import { withdrawReaction } from "./withdraw-reaction.ts";

export const reactionsFeature = {
  tables: [reactions],
  changes: { "reaction.added": ["pages"], "reaction.removed": ["pages"] },
  transfer: {
    export(snapshot, subject) {
      const pages = subject === undefined ? unlisted(snapshot) : snapshot.scan(reactions, { subject });
      return exportRows("reaction", pages, ({ position: _, ...reaction }) => reaction);
    },
    importers: (run) => ({ reaction: reactionImporter(run) }),
  },
  erase: (context, { workspace, subject, act }) =>
    inShortWrites(context, workspace, reactions, { subject }, async (tx, rows) => {
      await tx.getAll(rows.map(({ commentId }) => comments.byKey({ id: commentId })));
      // Each comment is read at its turn, because one person may have given it several emoji.
      for (const reaction of rows) {
        const comment = (await tx.get(comments.byKey({ id: reaction.commentId }))) as CommentRow;
        await withdrawReaction(tx, comment, reaction, "comment.redacted", act);
      }
    }),
  onPurge: null,
  onCommentsDeleted(tx, { emptied }) {
    if (emptied.length > 0) tx.deleteWhere(reactions, { commentId: emptied.map(({ id }) => id) });
  },
  prune: null,
} as const satisfies Feature<{ reaction: ReactionRecord }>;

/** The reactions that their comments' own lines do not list. */
async function* unlisted({ scan, rows }: Snapshot): AsyncGenerator<ReactionRow[]> {
  for await (const page of scan(reactions, {}, ["commentId", "position"])) {
    const found = await rows.getAll([...new Set(page.map((row) => row.commentId))].map((id) => comments.byKey({ id })));
    const listed = new Map(found.map((comment) => [comment.id, comment.reactions]));
    yield page.filter(
      ({ commentId, emoji, subject }) =>
        !listed.get(commentId)?.some((each) => each.emoji === emoji && each.subjects.includes(subject)),
    );
  }
}
