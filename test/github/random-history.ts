import type { Random } from "../bench/workload/random.ts";
import { isLive, isShown } from "./fake/records.ts";
import type { World } from "./fake/world.ts";

/** Does one thing that people do on GitHub, to one of the world's repositories. */
export function actAtRandom(world: World, { pick, fraction }: Random): void {
  const repository = pick(world.repositories);
  const other = world.repositories.find((each) => each !== repository);
  const live = repository.items.filter(isLive);
  const item = pick(live);
  const pull = pick(live.filter(({ isPull }) => isPull));
  const issue = pick(live.filter(({ isPull }) => !isPull));
  const comment = pick([...repository.comments].filter(isShown));
  const review = pick(repository.reviews);
  const text = `Text ${fraction()}`;
  world.author = pick([...world.users, null]);

  const weighted: [number, () => unknown][] = [
    [3, () => world.open(repository)],
    [2, () => world.open(repository, { isPull: true })],
    [2, () => item && world.edit(item, { title: text, labels: pick([[], ["bug"], ["bug", "ui"]]) })],
    [2, () => item && !item.mergedAt && world.edit(item, { closedAt: item.closedAt ? undefined : world.now() })],
    [1, () => pull && !pull.closedAt && world.edit(pull, { closedAt: world.now(), mergedAt: world.now() })],
    [5, () => item && world.comment(item)],
    [2, () => pull && world.comment(pull, { kind: "review_comment" })],
    [2, () => comment && world.editComment(comment, text)],
    [1, () => comment && world.deleteComment(comment)],
    [2, () => pull && world.review(pull)],
    [1, () => review && world.editReview(review, pick([{ body: text }, { state: "DISMISSED" as const }]))],
    [1, () => world.push(repository)],
    [1, () => issue && world.delete(issue)],
    [1, () => issue && other && world.transfer(issue, other)],
  ];
  pick(weighted.flatMap(([weight, act]) => Array<typeof act>(weight).fill(act)))();
}
