/** Lets work start, in order, while the weight of the work in hand is under a limit. */
export class Semaphore {
  readonly #waiting: (() => void)[] = [];
  #room: number;

  constructor(limit: number) {
    this.#room = limit;
  }

  async run<Result>(weight: number, work: () => Promise<Result>): Promise<Result> {
    await new Promise<void>((resolve) => {
      this.#waiting.push(() => {
        this.#room -= weight;
        resolve();
      });
      this.#admit();
    });
    try {
      return await work();
    } finally {
      this.#room += weight;
      this.#admit();
    }
  }

  #admit(): void {
    while (this.#room > 0 && this.#waiting.length > 0) this.#waiting.shift()?.();
  }
}
