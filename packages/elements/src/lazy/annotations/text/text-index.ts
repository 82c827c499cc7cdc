import { occurrences } from "./plain-text.ts";

/** A text, and a quick way to all the places where a part occurs, in order. */
export interface TextIndex {
  text: string;
  find(part: string): number[];
}

const RUN = 8;

/** It cuts the text into runs. A part that is long enough holds a whole one, so only the runs like it are read. */
export function indexText(text: string): TextIndex {
  const count = Math.floor(text.length / RUN);
  const lastWithHash = new Int32Array(count + 1).fill(-1);
  const earlier = new Int32Array(count);
  const hashAt = (source: string, start: number): number => {
    let hash = 0;
    for (let at = start; at < start + RUN; at++) hash = (Math.imul(hash, 31) + source.charCodeAt(at)) & 0x3fffffff;
    return hash % lastWithHash.length;
  };
  for (let run = 0; run < count; run++) {
    const hash = hashAt(text, run * RUN);
    earlier[run] = lastWithHash[hash] as number;
    lastWithHash[hash] = run;
  }

  function find(part: string): number[] {
    if (part.length < RUN * 2) return occurrences(text, part);
    const found: number[] = [];
    for (let offset = 0; offset < RUN; offset++) {
      for (let run = lastWithHash[hashAt(part, offset)] as number; run >= 0; run = earlier[run] as number) {
        const start = run * RUN - offset;
        if (start >= 0 && text.startsWith(part, start)) found.push(start);
      }
    }
    return found.sort((a, b) => a - b);
  }
  return { text, find };
}
