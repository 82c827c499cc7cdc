const MAX_RECORDS = 200;
const MAX_CHARACTERS = 100_000;

/** Divides lines so that storing each part holds up the workspace only briefly. Long texts cost the most to index. */
export function* shortBatches<Line extends { record: object }>(lines: Line[]): Generator<Line[]> {
  let batch: Line[] = [];
  let characters = 0;
  for (const line of lines) {
    batch.push(line);
    characters += JSON.stringify(line.record).length;
    if (batch.length < MAX_RECORDS && characters < MAX_CHARACTERS) continue;
    yield batch;
    batch = [];
    characters = 0;
  }
  if (batch.length > 0) yield batch;
}
