import type { Snippet, TextQuery } from "@threadline/application";
import { visibleText } from "@threadline/markdown";
import { findMatches, type Match } from "./find-matches.ts";

const LENGTH = 160;
const LEAD = 40;
// A cut moves this far, at most, to fall between words.
const SLACK = 15;
// Segmenting is slow, so only this much around a place is looked at.
const CLUSTER_REACH = 32;
const graphemes = new Intl.Segmenter(undefined, { granularity: "grapheme" });

/** One line of what a reader sees, around the place where most of the query matches. */
export function snippetOf(
  source: string,
  names: ReadonlyMap<string, string>,
  query: TextQuery,
  { fileNames = [], quote = "" }: { fileNames?: string[]; quote?: string } = {},
): Snippet {
  const { text: typed, addresses } = visibleText(source, names);
  const text = [typed, ...fileNames].filter(Boolean).join("\n");
  const matches = findMatches(text, query);
  if (matches.length > 0 || query.length === 0) return excerpt(text, matches);
  // It was found by something that a reader does not see, which is then shown.
  const subjects = new Map([...names.keys()].map((id) => [id, id]));
  const hidden = [visibleText(source, subjects).text, ...addresses, quote].filter(Boolean).join("\n");
  const inHidden = findMatches(hidden, query);
  return excerpt(inHidden.length > 0 ? hidden : text, inHidden);
}

function excerpt(text: string, matches: Match[]): Snippet {
  const first = bestOf(matches)?.start ?? 0;
  let start = text.length <= LENGTH ? 0 : Math.max(0, first - LEAD);
  if (start > 0) start = clusterAt(text, start + text.slice(start, start + SLACK).search(/\s/) + 1).start;
  let end = Math.min(text.length, start + LENGTH);
  if (end < text.length) end = clusterAt(text, end + Math.max(0, text.slice(end, end + SLACK).search(/\s/))).start;

  const opening = start > 0 ? "…" : "";
  const ranges: Snippet["ranges"] = [];
  for (const match of matches.filter((each) => each.end > start && each.start < end)) {
    const from = Math.max(start, clusterAt(text, match.start).start) - start + opening.length;
    const to = Math.min(end, clusterAt(text, match.end - 1).end) - start + opening.length;
    const last = ranges.at(-1);
    if (last && from <= last.end) last.end = Math.max(last.end, to);
    else ranges.push({ start: from, end: to });
  }
  return { text: `${opening}${text.slice(start, end).replaceAll("\n", " ")}${end < text.length ? "…" : ""}`, ranges };
}

/** The match that the most clauses follow closely. Among equals, a clause counts for more the less often it matches. */
function bestOf(matches: Match[]): Match | undefined {
  const totals = new Map<number, number>();
  for (const { clause } of matches) totals.set(clause, (totals.get(clause) ?? 0) + 1);
  let [best, highest] = [matches[0], 0];
  for (const [index, match] of matches.entries()) {
    const near = matches
      .slice(index, index + LENGTH)
      .filter(({ start }) => start < match.start + LENGTH - LEAD - SLACK);
    let score = 0;
    for (const clause of new Set(near.map((each) => each.clause))) score += 1 + 1 / (totals.get(clause) as number);
    if (score > highest) [best, highest] = [match, score];
  }
  return best;
}

/** The character as a reader sees it, which no cut or highlight may split. */
function clusterAt(text: string, index: number): { start: number; end: number } {
  if (/^[\0-\x7f]*$/.test(text.slice(Math.max(0, index - 1), index + 2))) return { start: index, end: index + 1 };
  const from = Math.max(0, index - CLUSTER_REACH);
  const cluster = graphemes.segment(text.slice(from, index + CLUSTER_REACH)).containing(index - from);
  const start = from + (cluster?.index ?? 0);
  return { start, end: start + (cluster?.segment.length ?? 0) };
}
