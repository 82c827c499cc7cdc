import { comparePositions, type Position } from "../position.ts";

export const ReadMarkerPolicy = {
  hasPassed(marker: Position | undefined, comment: Position): boolean {
    return marker !== undefined && comparePositions(comment, marker) <= 0;
  },

  /** How many of these comments count as read. One's own are never unread, so they are counted apart. */
  countRead(reader: string, marker: Position | undefined, comments: (Position & { author: string })[]): number {
    return comments.filter((each) => each.author !== reader && ReadMarkerPolicy.hasPassed(marker, each)).length;
  },
};
