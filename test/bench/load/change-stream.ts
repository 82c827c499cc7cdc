import { get } from "node:http";
import type { StreamedChange } from "@threadline/contracts";
import { createParser } from "eventsource-parser";

export interface ChangeStream {
  /** Throws if the stream has ended or been reset. */
  assertUnbroken(): void;
  close(): void;
}

/** Resolves once the server says that the stream is ready. */
export function openStream(
  url: string,
  token: string,
  onChange?: (change: StreamedChange) => void,
  onPresence?: () => void,
): Promise<ChangeStream> {
  return new Promise((resolve, reject) => {
    let fault: Error | undefined;
    const fail = (error: Error) => {
      fault ??= error;
      reject(error);
    };
    const stream: ChangeStream = {
      assertUnbroken() {
        if (fault) throw fault;
      },
      close: () => void request.destroy(),
    };
    const parser = createParser({
      onEvent({ event, data }) {
        if (event === "change") onChange?.(JSON.parse(data));
        else if (event === "presence") onPresence?.();
        else if (event === "ready") resolve(stream);
        else if (event !== "heartbeat") fail(new Error(`A stream sent "${event}".`));
      },
    });

    const headers = { authorization: `Bearer ${token}` };
    const request = get(url, { headers, agent: false, timeout: 30_000 }, (response) => {
      if (response.statusCode !== 200) fail(new Error(`A stream was answered with ${response.statusCode}.`));
      response.setEncoding("utf8").on("data", parser.feed).on("error", fail);
      response.on("end", () => fail(new Error("The server ended a stream.")));
    });
    request.on("timeout", () => request.destroy(new Error("A stream fell silent."))).on("error", fail);
  });
}
