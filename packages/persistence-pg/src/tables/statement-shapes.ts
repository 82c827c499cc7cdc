const MAX_SHAPES = 64;

/** A statement with one part for each of `parts`, in that order. A part that a batch has no rows for gets none. */
export interface Shape<Part> {
  parts: Part[];
  text: string;
}

/**
 * A batch's statement has a part for each table that it touches. Every connection keeps each statement's plan, so past
 * a limit new combinations share the one statement that has all parts seen so far.
 */
export function statementShapes<Part extends { id: string }>(
  build: (parts: Part[]) => string,
): (parts: Part[]) => Shape<Part> {
  const shapes = new Map<string, Shape<Part>>();
  const seen = new Map<string, Part>();

  function shapeOf(parts: Part[], mayAdd: boolean): Shape<Part> {
    const sorted = parts.toSorted((a, b) => (a.id < b.id ? -1 : 1));
    const key = sorted.map(({ id }) => id).join();
    const known = shapes.get(key);
    if (known) return known;
    for (const part of parts) seen.set(part.id, part);
    if (!mayAdd) return shapeOf([...seen.values()], true);
    const shape = { parts: sorted, text: build(sorted) };
    shapes.set(key, shape);
    return shape;
  }

  return (parts) => shapeOf(parts, shapes.size < MAX_SHAPES);
}
