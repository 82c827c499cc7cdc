import type { Role } from "@threadline/domain";
import { type Settings, SetupError } from "../settings.ts";
import { signToken, type TokenClaims } from "../tokens/sign-token.ts";
import { signingSecret } from "../tokens/signing-secret.ts";

export interface TokenOptions extends Omit<TokenClaims, "roles" | "resources"> {
  role: Role;
  resource?: string[];
  expiresIn: string;
}

export async function printToken(settings: Settings, options: TokenOptions): Promise<void> {
  const { role, resource, expiresIn, ...claims } = options;
  if (!/^\d+[smhdwy]$/.test(expiresIn)) {
    throw new SetupError(`--expires-in takes a span such as 15m, 12h or 30d, not "${expiresIn}".`);
  }
  console.log(await signToken(signingSecret(settings), { ...claims, roles: [role], resources: resource }, expiresIn));
}
