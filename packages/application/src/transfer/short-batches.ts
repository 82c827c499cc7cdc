const MAX_RECORDS = 200;
const MAX_BYTES = 100_000;

/** Divides lines so that storing each part holds up the workspace only briefly. Long texts cost the most to index. */
export function* shortBatches<Line extends { bytes: number }>(lines: Line[]): Generator<Line[]> {
  let batch: Line[] = [];
  let bytes = 0;
  for (const line of lines) {
    batch.push(line);
    bytes += line.bytes;
    if (batch.length < MAX_RECORDS && bytes < MAX_BYTES) continue;
    yield batch;
    batch = [];
    bytes = 0;
  }
  if (batch.length > 0) yield batch;
}
