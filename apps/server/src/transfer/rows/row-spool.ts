import type { Cause } from "@threadline/application";
import { readSpooled } from "../batches.ts";
import type { Spool } from "../spool.ts";
import type { Row } from "./read-row.ts";

const MAX_NUMBERED = 2_000;

type Stored = Omit<Row, "causes"> & { causes: (Cause | number)[] };

/** Rows on disk. A shared cause is kept as a number, because its words can be far longer than its row. */
export class RowSpool {
  readonly #spool: Spool;
  readonly #shared: Cause[] = [];
  readonly #numbers = new Map<string, number>();
  #lines = "";

  constructor(spool: Spool) {
    this.#spool = spool;
  }

  /** It stays in memory until `flush`. */
  add(row: Row): void {
    this.#lines += `${JSON.stringify({ ...row, causes: row.causes.map((cause) => this.#shorten(cause)) })}\n`;
  }

  flush(): Promise<void> {
    const bytes = Buffer.from(this.#lines);
    this.#lines = "";
    return this.#spool.append(bytes);
  }

  async *read(): AsyncGenerator<Row[]> {
    const inFull = (cause: Cause | number): Cause => (typeof cause === "number" ? this.#shared[cause] : cause) as Cause;
    for await (const rows of readSpooled<Stored>(this.#spool)) {
      yield rows.map((row) => Object.assign(row, { causes: row.causes.map(inFull) }));
    }
  }

  close(): Promise<void> {
    return this.#spool.close();
  }

  #shorten(cause: Cause): Cause | number {
    if (cause.isShared && !this.#numbers.has(cause.message) && this.#shared.length < MAX_NUMBERED)
      this.#numbers.set(cause.message, this.#shared.push(cause) - 1);
    return this.#numbers.get(cause.message) ?? cause;
  }
}
