import type { Attachment, Output } from "@threadline/contracts";
import type { ResourceRef } from "@threadline/domain";
import type { ClientOptions, Send } from "./connection.ts";
import { withDeadline } from "./deadline.ts";
import { invoke, TIMEOUTS_FOR_BODY } from "./invoke.ts";
import { type CallOptions, callOf, type Sendable } from "./request.ts";
import { countingFetch } from "./upload-progress.ts";

export interface UploadInput extends ResourceRef {
  name: string;
  file: Blob | Uint8Array | string;
}

export interface UploadOptions extends CallOptions {
  /** In bytes. It starts from zero again if the request has to be repeated. */
  onProgress?(progress: { sent: number; total: number }): void;
}

/** Addresses that need no token, for five minutes. */
export interface AttachmentLink {
  id: string;
  url: string;
  /** Of an image's small version. */
  previewUrl?: string | undefined;
}

export interface FileMethods {
  upload(input: UploadInput, options?: UploadOptions): Promise<Attachment>;
  download(input: { id: string; variant?: "preview" }, options?: CallOptions): Promise<Blob>;
  /** Up to 200 at once. A file that is gone or hidden is left out. */
  linksTo(ids: string[], options?: CallOptions): Promise<AttachmentLink[]>;
}

type CreateLinks = (input: { ids: string[] }, options?: CallOptions) => Promise<Output<"createAttachmentLinks">>;

export function fileMethods(options: ClientOptions, send: Send, createLinks: CreateLinks): FileMethods {
  const { url, timeoutMs, retries } = options;
  const whole = (path: string): string => new URL(url.replace(/\/$/, "") + path, globalThis.document?.baseURI).href;

  return {
    upload({ resourceType, resourceId, name, file }, { signal, onProgress } = {}) {
      const body = new Blob([file as BlobPart]);
      const path = `/attachments?${new URLSearchParams({ resourceType, resourceId, name })}`;
      const counting = countingFetch(options.fetch);
      // A slow upload is not a dead one. Without a count of its bytes, the two cannot be told apart.
      return withDeadline(counting && timeoutMs, signal, async (inTime, allow) => {
        const report = (sent: number): void => {
          if (inTime?.aborted) return;
          allow(TIMEOUTS_FOR_BODY);
          onProgress?.({ sent, total: body.size });
        };
        const call: Sendable = { method: "POST", path, headers: {}, body, fetch: counting?.(body, report) };
        report(0);
        const read = (response: Response): Promise<unknown> => response.json();
        const attachment = await invoke(send, call, { signal: inTime, retries, isRepeatable: false, read });
        report(body.size);
        return attachment as Attachment;
      });
    },

    download: ({ id, variant }, { signal } = {}) =>
      withDeadline(timeoutMs, signal, (inTime, allow) => {
        const read = (response: Response): Promise<Blob> => {
          allow(Infinity);
          return response.blob();
        };
        const call = callOf({ method: "GET", path: "/attachments/:id" }, { id, variant });
        return invoke(send, call, { signal: inTime, retries, isRepeatable: true, read }) as Promise<Blob>;
      }),

    linksTo: async (ids, callOptions) =>
      (await createLinks({ ids }, callOptions)).links.map(({ id, path, previewPath }) => ({
        id,
        url: whole(path),
        previewUrl: previewPath && whole(previewPath),
      })),
  };
}
