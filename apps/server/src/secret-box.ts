import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import type { SecretBox } from "@threadline/application";
import { conflict } from "@threadline/domain";

const IV_BYTES = 12;
const TAG_BYTES = 16;

/** AES-256-GCM, with the workspace as associated data. */
export function createSecretBox(encryptionKey: string | undefined): SecretBox {
  const key = encryptionKey && Buffer.from(hkdfSync("sha256", encryptionKey, "", "threadline secrets", 32));

  function requireKey(): Buffer {
    if (key) return key;
    throw conflict("This server cannot keep secrets until its operator sets THREADLINE_ENCRYPTION_KEY.");
  }

  return {
    seal(workspace, secret) {
      const iv = randomBytes(IV_BYTES);
      const cipher = createCipheriv("aes-256-gcm", requireKey(), iv).setAAD(Buffer.from(workspace));
      return Buffer.concat([iv, cipher.update(secret), cipher.final(), cipher.getAuthTag()]).toString("base64");
    },

    open(workspace, sealed) {
      const bytes = Buffer.from(sealed, "base64");
      const decipher = createDecipheriv("aes-256-gcm", requireKey(), bytes.subarray(0, IV_BYTES));
      decipher.setAAD(Buffer.from(workspace)).setAuthTag(bytes.subarray(-TAG_BYTES));
      try {
        return Buffer.concat([decipher.update(bytes.subarray(IV_BYTES, -TAG_BYTES)), decipher.final()]).toString();
      } catch {
        throw conflict(
          "A stored secret was encrypted with another THREADLINE_ENCRYPTION_KEY. Restore that key, or set the secret anew.",
        );
      }
    },
  };
}
