import { newIdempotencyKey, ThreadlineError } from "@threadline/client";
import { LIMITS, type ResourceRef } from "@threadline/domain";
import { mayPass } from "../failures.ts";
import type { Connection } from "../session/connection.ts";
import type { Me } from "../session/tokens.ts";
import { Store } from "../store.ts";
import { KeptUploads } from "./kept-uploads.ts";
import type { DraftFile, FileKey, Upload } from "./upload.ts";

// Over HTTP/1.1 a browser has six connections to a server, and streams keep up to three.
const AT_ONCE = 2;

/** The files of a user's drafts and unsent comments, on their way to the server. */
export class Uploads extends Store<{ uploads: ReadonlyMap<string, Upload> }> {
  readonly #connection: Connection;
  readonly #bytes = new Map<string, Blob>();
  readonly #requests = new Map<string, AbortController>();
  /** The keys of those that have gone from a draft to the outbox. */
  readonly #held = new Set<string>();
  #kept?: KeptUploads;

  constructor(connection: Connection) {
    super({ uploads: new Map() });
    this.#connection = connection;
  }

  /** How each of these is getting on. */
  readonly of = (files: DraftFile[] = []): Upload[] =>
    files.map((file) => this.#get(file) ?? { ...file, status: "uploading", progress: 0, ...this.#kept?.get(file.key) });

  readonly cancel = (file: FileKey): void => {
    if (/^(uploading|waiting)$/.test(this.#get(file)?.status ?? "")) this.#change(file, { status: "cancelled" });
  };

  readonly retry = (file: FileKey): void => {
    if (!/^(waiting|failed|cancelled)$/.test(this.#get(file)?.status ?? "")) return;
    this.#change(file, { status: "uploading", progress: 0, error: undefined });
  };

  add({ resourceType, resourceId }: ResourceRef, bytes: File): DraftFile {
    const name = [...(bytes.name.trim() ? bytes.name : "file")].slice(-LIMITS.fileNameLength).join("");
    const file = { resourceType, resourceId, key: newIdempotencyKey(), name, size: bytes.size };
    const upload: Upload = { ...file, status: "uploading", progress: 0 };
    this.#bytes.set(file.key, bytes);
    this.#kept?.set(upload, bytes.size > this.#maxBytes ? undefined : bytes);
    this.#show(file, upload);
    return file;
  }

  /** Takes up those that an earlier page has left. */
  resume(files: DraftFile[] = []): void {
    for (const file of files.filter((each) => this.#kept && !this.#get(each))) {
      this.#show(file, this.#kept?.get(file.key) ?? { ...file, status: "lost", progress: 0 });
      if (this.#get(file)?.status === "waiting") this.retry(file);
    }
  }

  /** Waits until the server has them all. It rejects if one has stopped, or has been removed. */
  async idsOf(files: DraftFile[] = []): Promise<string[]> {
    this.resume(files);
    for (;;) {
      const uploads = files.map((file) => this.#get(file));
      const waiting = uploads.find((each) => each?.status === "waiting")?.error;
      if (uploads.some((each) => !/^(uploading|waiting|done)$/.test(each?.status ?? ""))) throw fileMissing();
      if (waiting) throw new ThreadlineError(waiting.code, waiting.message);
      const ids = uploads.flatMap((each) => each?.attachment?.id ?? []);
      if (ids.length === files.length) return ids;
      const stop = await new Promise<() => void>((resolve) => {
        const unsubscribe = this.subscribe(() => resolve(unsubscribe));
      });
      stop();
    }
  }

  /** If the server has refused a comment for one of these, that one has expired or has been used. */
  noteRefusal(files: DraftFile[] | undefined, { data }: ThreadlineError): void {
    const refused = this.of(files).find(({ attachment }) => attachment && attachment.id === data?.id);
    if (refused) this.#change(refused, { status: "lost", attachment: undefined });
  }

  hold(files: DraftFile[] = []): void {
    for (const { key } of files) this.#held.add(key);
  }

  /** For those that have left a draft. They are deleted, unless the outbox takes them in the same turn. */
  release(files: DraftFile[]): void {
    queueMicrotask(() => this.discard(files.filter(({ key }) => !this.#held.has(key))));
  }

  discard(files: DraftFile[] = []): void {
    for (const { attachment } of this.of(files)) {
      // If this fails, the server deletes it in two days.
      if (attachment) this.#connection.client.deleteAttachment({ id: attachment.id }).catch(() => {});
    }
    this.forget(files);
  }

  /** For those that have been posted. */
  forget(files: DraftFile[] = []): void {
    for (const file of files) {
      this.#kept?.delete(file.key);
      this.#bytes.delete(file.key);
      this.#held.delete(file.key);
      this.#show(file, undefined);
    }
  }

  /** For as long as its session is at work. */
  run(signal: AbortSignal): void {
    const connection = this.#connection;
    const all = (): Upload[] => [...this.getState().uploads.values()];
    connection.observe(signal, {
      onUser: () => {
        if (this.#kept) return;
        this.#kept = new KeptUploads(connection.platform, connection.getState().me as Me);
        for (const each of all()) this.#kept.set(each, this.#bytes.get(each.key));
      },
      onRetry: () => {
        for (const each of all()) if (each.status === "waiting") this.retry(each);
      },
    });
  }

  protected override start(signal: AbortSignal): void {
    this.#connection.watch(signal, {});
  }

  get #maxBytes(): number {
    return this.#connection.getState().me?.maxFileBytes ?? Infinity;
  }

  #get({ key }: FileKey): Upload | undefined {
    return this.getState().uploads.get(key);
  }

  #change(file: FileKey, fields: Partial<Upload>): void {
    const upload = { ...(this.#get(file) as Upload), ...fields };
    if (fields.status) this.#kept?.set(upload);
    this.#show(file, upload);
  }

  /** Also starts and stops requests, so that they match. */
  #show({ key }: FileKey, upload: Upload | undefined): void {
    const uploads = new Map(this.getState().uploads);
    if (upload) uploads.set(key, upload);
    else uploads.delete(key);
    if (upload?.status !== "uploading") {
      this.#requests.get(key)?.abort();
      this.#requests.delete(key);
    }
    for (const each of uploads.values()) {
      const isDue = each.status === "uploading" && !this.#requests.has(each.key);
      if (isDue && this.#requests.size < AT_ONCE) void this.#send(each);
    }
    this.update({ uploads });
  }

  async #send(file: DraftFile): Promise<void> {
    const request = new AbortController();
    const { signal } = request;
    const change = (fields: Partial<Upload>): unknown => signal.aborted || this.#change(file, fields);
    this.#requests.set(file.key, request);
    try {
      await this.#connection.ready();
      // A browser would send the whole file before it read the server's refusal.
      if (file.size > this.#maxBytes) throw tooLarge(this.#maxBytes);
      const bytes = this.#bytes.get(file.key) ?? (await this.#kept?.bytesOf(file.key));
      // A folder, or a file that has been moved, would otherwise seem to be a network failure for ever.
      const start = await bytes
        ?.slice(0, 1)
        .arrayBuffer()
        .catch(() => undefined);
      if (!bytes || !start) {
        // Another tab may have finished it meanwhile.
        const { attachment } = this.#kept?.get(file.key) ?? {};
        return void change({ status: attachment ? "done" : "lost", attachment });
      }
      const attachment = await this.#connection.client.upload(
        { ...file, file: bytes },
        { signal, onProgress: ({ sent, total }) => change({ progress: sent / (total || 1) }) },
      );
      if (!signal.aborted) this.#bytes.delete(file.key);
      change({ status: "done", progress: 1, attachment });
    } catch (failure) {
      if (signal.aborted) return;
      const { code, message, data } = failure as ThreadlineError;
      change({ status: mayPass({ code }) ? "waiting" : "failed", error: { code, message, data } });
      this.#connection.retryLater(failure as ThreadlineError);
    }
  }
}

function tooLarge(maxBytes: number): ThreadlineError {
  return new ThreadlineError("PAYLOAD_TOO_LARGE", `A file may have at most ${maxBytes / 2 ** 20} MB.`, { maxBytes });
}

function fileMissing(): ThreadlineError {
  return new ThreadlineError("BAD_REQUEST", "A file has not been uploaded.", { field: "attachments" });
}
