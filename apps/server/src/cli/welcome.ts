import type { Settings } from "../settings.ts";
import { signToken } from "../tokens/sign-token.ts";
import { signingSecret } from "../tokens/signing-secret.ts";
import { DEMO_USERS, fillDemoWorkspace } from "./demo-workspace.ts";
import { signInLink } from "./token.ts";

/** For embedded mode only. The tokens that it shows open nothing but the workspace "demo". */
export async function welcome(settings: Settings, url: string): Promise<string> {
  const secret = signingSecret(settings);
  const running = `\nThreadline is running at ${url}, with its data in ${settings.dataDir}\n`;
  try {
    await fillDemoWorkspace(url, secret, settings.resourceTypes);
  } catch (error) {
    return `${running}\nThere is no demo workspace. ${(error as Error).message}\n`;
  }

  const [one, two] = await Promise.all([
    signToken(secret, DEMO_USERS.one, "24h"),
    signToken(secret, DEMO_USERS.two, "24h"),
  ]);
  const comment = { resourceType: settings.resourceTypes[0], resourceId: "42", body: "Hello" };
  return `${running}
Sign in to the demo workspace:

${signInLink(url, one)}

Open this in a second tab to be somebody else, and mention each other:

${signInLink(url, two)}

Or post a comment from here:

curl ${url}/comments -H 'Content-Type: application/json' -d '${JSON.stringify(comment)}' -H 'Authorization: Bearer ${one}'
`;
}
