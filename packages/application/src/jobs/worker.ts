/** Work that goes on in the background. */
export interface Worker {
  /** Resolves once the work in hand is done. */
  stop(): Promise<void>;
}

export function allOf(workers: Worker[]): Worker {
  return { stop: async () => void (await Promise.all(workers.map((worker) => worker.stop()))) };
}
