import type { ThreadlineError } from "@threadline/client";
import type { Loaded } from "../live-store.ts";
import type { Connection } from "../session/connection.ts";
import { Store } from "../store.ts";
import type { LoadLink } from "./link-loader.ts";

export interface AttachmentState extends Loaded {
  /** For an image. It stays the same when it expires, so that one which has loaded does not load again. */
  previewUrl?: string | undefined;
}

/** The links to one file. */
export class AttachmentStore extends Store<AttachmentState> {
  readonly #connection: Connection;
  readonly #link: (isRenewal?: boolean) => ReturnType<LoadLink>;
  #renewedAt = 0;

  constructor(connection: Connection, id: string, loadLink: LoadLink) {
    super({ status: "loading" });
    this.#connection = connection;
    this.#link = (isRenewal) => loadLink(id, isRenewal);
  }

  /** The address of the file itself, good for a minute or more. Ask just before each use. */
  readonly getUrl = async (): Promise<string> => (await this.#link()).url;

  /** For an image that has failed to load. If that is not for its link's age, renewing again would never end. */
  readonly renew = (): void => {
    const hasJustRenewed = Date.now() - this.#renewedAt < 60_000;
    this.#renewedAt = Date.now();
    if (hasJustRenewed) this.update({ status: "failed", previewUrl: undefined });
    else this.#load(true);
  };

  protected override start(signal: AbortSignal): void {
    const loadIfNeeded = (): unknown => this.getState().status === "ready" || this.#load();
    const onSignedOut = (error: ThreadlineError): void => this.#fail(error);
    this.#connection.watch(signal, { onRetry: loadIfNeeded, onMissed: loadIfNeeded, onSignedOut });
    loadIfNeeded();
  }

  #load(isRenewal?: boolean): void {
    this.#link(isRenewal).then(
      ({ previewUrl }) => this.update({ status: "ready", previewUrl, error: undefined }),
      (error: ThreadlineError) => this.#fail(error),
    );
  }

  #fail(error: ThreadlineError): void {
    this.update({ status: "failed", previewUrl: undefined, error });
    this.#connection.retryLater(error);
  }
}
