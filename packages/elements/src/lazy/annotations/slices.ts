/** Work that yields wherever it may be interrupted. */
export type Sliced<Result> = Generator<void, Result>;

const SLICE_MS = 8;

/** Lets the browser handle input between slices. It gives nothing once the signal has aborted. */
export async function inSlices<Result>(work: Sliced<Result>, signal: AbortSignal): Promise<Result | undefined> {
  while (!signal.aborted) {
    const until = performance.now() + SLICE_MS;
    do {
      const step = work.next();
      if (step.done) return step.value;
    } while (performance.now() < until);
    await nextTask();
  }
  return undefined;
}

export function atOnce<Result>(work: Sliced<Result>): Result {
  let step = work.next();
  while (!step.done) step = work.next();
  return step.value;
}

/** A timer would wait 4 ms each time, and a second in a tab that is hidden. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}
