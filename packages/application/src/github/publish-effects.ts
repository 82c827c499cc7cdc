import { itemChanges } from "@threadline/domain";
import { groupBy } from "../group-by.ts";
import { commitBatch } from "../writer/commit-batch.ts";
import type { Write } from "../writer/write.ts";
import type { ItemEffects, MirrorSession } from "./mirror-store.ts";
import { githubLinks } from "./tables.ts";

/** Tells the change log what a fold did, and moves or drops links, in the mirror's own transaction. */
export function publishEffects(session: MirrorSession, effects: ItemEffects): void {
  if (effects.touched.length + effects.ended.length === 0) return;
  const write = { lookups: [], decide: (tx: Write) => applyEffects(tx, effects) };
  session.finishWith((tables, workspace) => commitBatch(tables, workspace, [write]));
}

async function applyEffects(tx: Write, { touched, ended }: ItemEffects): Promise<void> {
  const items = [...touched, ...ended.map(({ item }) => item)];
  const links = groupBy(await tx.find(githubLinks, { item: items }), ({ item }) => item);
  for (const item of touched) for (const change of itemChanges(item, links.get(item) ?? [], tx.now)) tx.append(change);

  for (const { item, successor } of ended) {
    for (const link of links.get(item) ?? []) {
      tx.delete(githubLinks, link);
      if (successor) tx.put(githubLinks, { ...link, item: successor });
    }
  }
}
