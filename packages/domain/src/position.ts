/** A place in time order. `seq` orders the things of one instant. */
export interface Position {
  at: string;
  seq: number;
}

export function comparePositions(a: Position, b: Position): number {
  if (a.at === b.at) return a.seq - b.seq;
  return a.at < b.at ? -1 : 1;
}
