import type { Input } from "@threadline/contracts";
import { RESOURCE_TYPE } from "../../../workload/comments.ts";
import { CHINESE_WORDS, wordOfRank } from "../../../workload/text.ts";
import type { Seeded } from "./workspace.ts";

export const SEARCH_PAGE = 20;

export type Search = Input<"searchComments">;

// Of 10,000 comments, a common word is in 3,000 to 9,000, a middling one in about 70 and a rare one in about 1.
const common = (n: number) => wordOfRank(2 * n);
const middling = (n: number) => wordOfRank(500 + n);
const rare = (n: number) => wordOfRank(40_000 + n);

const person = (n: number) => `user-${100 + n}`;
const on = (resourceId: string) => ({ resourceType: RESOURCE_TYPE, resourceId });
const variants = (search: (n: number) => Search) => [0, 1, 2, 3, 4].map(search);

/** Planned before the seeding, which notes what each must find. */
export const SEARCHES: Record<string, Search[]> = {
  "absent word": variants((n) => ({ q: `${rare(n)}xq` })),
  "rare word": variants((n) => ({ q: rare(n) })),
  "middling word": variants((n) => ({ q: middling(n) })),
  "common word": variants((n) => ({ q: common(n) })),
  "two common words": variants((n) => ({ q: `${common(n)} ${common(n + 1)}` })),
  "two middling words": variants((n) => ({ q: `${middling(n)} ${middling(n + 5)}` })),
  "a common and a rare word": variants((n) => ({ q: `${common(n)} ${rare(n)}` })),
  Chinese: variants((n) => ({ q: CHINESE_WORDS[7 * n] })),
  "common word, small resource": variants((n) => ({ q: common(n), ...on("small") })),
  "common word, large resource": variants((n) => ({ q: common(n), ...on("large") })),
  "common word, resource type": variants((n) => ({ q: common(n), resourceType: RESOURCE_TYPE })),
  "common word, unused resource type": variants((n) => ({ q: common(n), resourceType: "dataset" })),
  "common word, author": variants((n) => ({ q: common(n), author: person(n) })),
  "common word, mentioned": variants((n) => ({ q: common(n), mentioned: person(n) })),
  "common word, open": variants((n) => ({ q: common(n), status: "open" })),
  "common word, resolved": variants((n) => ({ q: common(n), status: "resolved" })),
};

/** Tells which comments a search should find. It shares no code with the server's search. */
export function matcherOf({ q = "", resourceType, resourceId, author, mentioned, status }: Search) {
  const patterns = q.split(" ").map((word) => new RegExp(CHINESE_WORDS.includes(word) ? word : `\\b${word}\\b`));
  return ({ comment, resolved }: Seeded): boolean =>
    (!resourceType || resourceType === comment.resourceType) &&
    (!resourceId || resourceId === comment.resourceId) &&
    (!author || author === comment.author) &&
    (!mentioned || (comment.mentions ?? []).includes(mentioned)) &&
    (!status || resolved === (status === "resolved")) &&
    patterns.every((pattern) => pattern.test(comment.body));
}
