import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createClient } from "@threadline/client";
import { operations } from "@threadline/contracts";
import type { ThreadlineError } from "@threadline/domain";
import { createToolServer } from "../mcp/tool-server.ts";
import { validateInput } from "../operations/validate-input.ts";
import { SetupError } from "../settings.ts";

/** The same tools over stdio. Each call goes to a running server. */
export async function serveMcp({ url, token }: { url: string; token: string }): Promise<void> {
  const client = createClient({ url, token });
  await client.getCaller().catch((error: ThreadlineError) => {
    const isEndpoint = error.code === "NOT_FOUND" && /\/mcp\/?$/.test(url);
    const cause = isEndpoint ? "Give the server's address without /mcp." : error.message;
    throw new SetupError(`Could not sign in at ${url}. ${cause}`);
  });
  serveStdio(() =>
    createToolServer({
      async call(name, input, signal) {
        // Some bad input cannot be put in a request at all, such as deep JSON or a path without its id.
        validateInput(operations[name].input, input);
        return client[name](input as never, { signal });
      },
      explain: (error) => {
        const { code = "INTERNAL", message, data } = error as ThreadlineError;
        return { code, message, data };
      },
    }),
  );
}
