import type { Settings } from "../settings.ts";
import { signToken } from "../tokens/sign-token.ts";
import { signingSecret } from "../tokens/signing-secret.ts";

/** For embedded mode only. The token that it shows opens nothing but the workspace "demo". */
export async function welcome(settings: Settings, url: string): Promise<string> {
  const token = await signToken(signingSecret(settings), { sub: "you", workspace: "demo", roles: ["member"] }, "24h");
  const comment = { resourceType: settings.resourceTypes[0], resourceId: "42", body: "Hello" };
  return `
Threadline is running at ${url}, with its data in ${settings.dataDir}

Post a first comment to the demo workspace:

curl ${url}/comments -H 'Content-Type: application/json' -d '${JSON.stringify(comment)}' -H 'Authorization: Bearer ${token}'
`;
}
