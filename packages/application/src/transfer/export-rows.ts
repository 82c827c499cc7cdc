/** Turns pages of rows into pages of export records. A row for which `toRecord` gives nothing is left out. */
export async function* exportRows<const Type extends string, Row, Fields extends object>(
  type: Type,
  pages: AsyncIterable<Row[]>,
  toRecord: (row: Row) => Fields | undefined,
): AsyncGenerator<({ type: Type } & Fields)[]> {
  for await (const rows of pages) {
    yield rows.flatMap((row) => {
      const fields = toRecord(row);
      return fields ? [{ type, ...fields }] : [];
    });
  }
}

/** The condition for one person's export, or none for the workspace's. */
export function only<Field extends string>(field: Field, subject: string | undefined): Partial<Record<Field, string>> {
  return subject === undefined ? {} : ({ [field]: subject } as Record<Field, string>);
}
