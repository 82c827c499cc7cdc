import type { Fetch } from "./request.ts";

const CHUNK_BYTES = 256 * 1024;

type CountingFetch = (body: Blob, onSent: (bytes: number) => void) => Fetch;

/**
 * What sends a file and counts its bytes as they leave. A browser's `fetch` cannot: it streams a body only over
 * HTTP/2, and in few browsers. So there is no count in a browser if the host has given a `fetch` of its own.
 */
export function countingFetch(given: typeof fetch | undefined): CountingFetch | undefined {
  if (globalThis.XMLHttpRequest) return given ? undefined : throughXhr;
  // A service worker has neither way.
  return "process" in globalThis ? (body, onSent) => asStream(given ?? fetch, body, onSent) : undefined;
}

function throughXhr(body: Blob, onSent: (bytes: number) => void): Fetch {
  return (url, { headers, signal }) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const request = new XMLHttpRequest();
      const abort = (): void => request.abort();
      request.open("POST", url);
      for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
      request.upload.onprogress = ({ loaded }) => onSent(loaded);
      request.onloadend = () => {
        signal?.removeEventListener("abort", abort);
        if (request.status) resolve(new Response(request.response || null, { status: request.status }));
        else reject(signal?.reason);
      };
      signal?.addEventListener("abort", abort);
      request.send(body);
    });
}

function asStream(send: typeof fetch, file: Blob, onSent: (bytes: number) => void): Fetch {
  return (url, init) => {
    let sent = 0;
    const body = new ReadableStream({
      async pull(stream) {
        if (sent === file.size) return stream.close();
        const chunk = new Uint8Array(await file.slice(sent, sent + CHUNK_BYTES).arrayBuffer());
        stream.enqueue(chunk);
        sent += chunk.length;
        onSent(sent);
      },
    });
    // With the length, the server can refuse a file before it is sent.
    const headers = { ...init.headers, "Content-Length": String(file.size) };
    return send(url, { ...init, headers, body, duplex: "half" } as RequestInit);
  };
}
