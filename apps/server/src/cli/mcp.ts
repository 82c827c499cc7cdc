import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createClient } from "@threadline/client";
import { hasRole, PermissionPolicy, type ThreadlineError } from "@threadline/domain";
import { createToolServer } from "../mcp/tool-server.ts";
import { SetupError } from "../settings.ts";

/** The same tools over stdio. Each call goes to a running server, which decides everything. */
export async function serveMcp({ url, token }: { url: string; token: string }): Promise<void> {
  const client = createClient({ url, token });
  const me = await client.getCaller().catch((error: ThreadlineError) => {
    const isEndpoint = error.code === "NOT_FOUND" && /\/mcp\/?$/.test(url);
    const cause = isEndpoint ? "Give the server's address without /mcp." : error.message;
    throw new SetupError(`Could not sign in at ${url}. ${cause}`);
  });
  serveStdio(() =>
    createToolServer({
      may(permission) {
        const { role, workspaceWide } = PermissionPolicy.requirementOf(permission);
        return hasRole(me, role) && !(workspaceWide && me.isRestricted);
      },
      call: (name, input) => client[name](input as never),
      explain: (error) => {
        const { code = "INTERNAL", message, data } = error as ThreadlineError;
        return { code, message, data };
      },
    }),
  );
}
