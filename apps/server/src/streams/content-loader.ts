import type { ContentOf, ContentRequest } from "@threadline/application";

export type LoadContent = (workspace: string, requests: ContentRequest[]) => Promise<ContentOf>;

interface Batch {
  requests: ContentRequest[];
  loaded: Promise<ContentOf>;
  hasStarted: boolean;
}

/**
 * Lets a workspace's streams share a load. One is in flight while the next gathers, and nobody joins one that has
 * started, so the content is never older than its change.
 */
export class ContentLoader {
  readonly #load: LoadContent;
  readonly #latest = new Map<string, Batch>();

  constructor(load: LoadContent) {
    this.#load = load;
  }

  load(request: ContentRequest): Promise<ContentOf> {
    const { workspace } = request.viewer;
    const latest = this.#latest.get(workspace);
    const batch = latest && !latest.hasStarted ? latest : this.#gather(workspace, latest);
    batch.requests.push(request);
    return batch.loaded;
  }

  #gather(workspace: string, previous: Batch | undefined): Batch {
    const run = async (): Promise<ContentOf> => {
      await previous?.loaded.catch(() => {});
      // Otherwise a busy workspace's batches would form a chain that is never freed.
      previous = undefined;
      await new Promise(setImmediate);
      batch.hasStarted = true;
      try {
        return await this.#load(workspace, batch.requests);
      } finally {
        if (this.#latest.get(workspace) === batch) this.#latest.delete(workspace);
      }
    };
    const batch: Batch = { requests: [], hasStarted: false, loaded: run() };
    this.#latest.set(workspace, batch);
    return batch;
  }
}
