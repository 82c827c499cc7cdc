import pg from "pg";

const { INT8, TIMESTAMPTZ } = pg.types.builtins;
const parseDate: (text: string) => Date = pg.types.getTypeParser(TIMESTAMPTZ);

/**
 * Passed with each query and never set globally, because the pool may be the host's. It is an empty array too,
 * because pg hands the same option to PGlite as the list of parameter types.
 */
export const columnTypes: pg.CustomTypesConfig = Object.assign([], {
  getTypeParser(oid: number) {
    if (oid === INT8) return Number;
    if (oid === TIMESTAMPTZ) return isoTime;
    return pg.types.getTypeParser(oid);
  },
});

/** A session in UTC prints `2027-01-01 09:30:00.12+00`. Respelling that is ten times as fast as a Date. */
function isoTime(text: string): string {
  if (!text.endsWith("+00")) return parseDate(text).toISOString();
  return `${text.slice(0, 10)}T${text.slice(11, 19)}.${text.slice(20, -3).padEnd(3, "0").slice(0, 3)}Z`;
}

/** The same for a time inside JSON, which is printed as `2027-01-01T09:30:00.12+00:00`. */
export function isoTimeFromJson(text: string): string {
  return text.endsWith("+00:00") ? isoTime(text.slice(0, -3)) : new Date(text).toISOString();
}
