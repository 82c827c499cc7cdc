import { DataFolder } from "../data-folder.ts";
import { SECRET_ADVICE } from "../setting-types.ts";
import { type Settings, SetupError } from "../settings.ts";

/** There is no built-in secret: it is the operator's or, in embedded mode, one generated into the data folder. */
export function signingSecret({ secret, databaseUrl, dataDir }: Settings): string {
  if (secret) return secret;
  if (!databaseUrl) return new DataFolder(dataDir).secret("secret");
  throw new SetupError(`With DATABASE_URL, set THREADLINE_SECRET to the secret that signs tokens. ${SECRET_ADVICE}.`);
}
