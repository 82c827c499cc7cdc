import { subtle } from "node:crypto";
import { ThreadlineError, unauthenticated, unavailable } from "@threadline/domain";
import { createRemoteJWKSet, decodeProtectedHeader, errors, type JWTPayload, jwtVerify } from "jose";
import type { PluginSettings } from "../settings-schema.ts";

type Jwks = NonNullable<PluginSettings["jwks"]>;

export interface TokenKeys {
  secret?: string;
  /** Still accepted while the host changes over to `secret`. */
  previousSecret?: string;
  jwks?: Jwks;
}

type Verify = (token: string) => Promise<JWTPayload>;

/** Each kind of key has its own algorithms, so a public key can never stand in for the shared secret. */
export function signatureVerifier({ secret, previousSecret, jwks }: TokenKeys): Verify {
  const [current, previous] = [secret, previousSecret].map((each) =>
    each === undefined ? undefined : sharedSecretVerifier(each),
  );
  const shared: Verify | undefined =
    current && previous
      ? (token) =>
          current(token).catch((error) =>
            error instanceof errors.JWSSignatureVerificationFailed ? previous(token) : Promise.reject(error),
          )
      : current;
  const published = jwks && jwksVerifier(jwks);

  return async (token) => {
    const algorithm = algorithmOf(token);
    const verify = algorithm === "HS256" ? shared : published;
    if (!verify) throw unauthenticated(`This server has no key for tokens signed with ${algorithm}.`);
    return verify(token).catch((error: unknown) => {
      throw explain(error);
    });
  };
}

function sharedSecretVerifier(secret: string): Verify {
  const key = subtle.importKey("raw", Buffer.from(secret), { name: "HMAC", hash: "SHA-256" }, false, ["verify"]);
  return async (token) => (await jwtVerify(token, await key, { requiredClaims: ["exp"] })).payload;
}

function jwksVerifier({ url, issuer, audience }: Jwks): Verify {
  const keySet = createRemoteJWKSet(new URL(url));
  const findKey = (...args: Parameters<typeof keySet>): ReturnType<typeof keySet> =>
    keySet(...args).catch((error: unknown) => {
      const isTokensFault = [errors.JWKSNoMatchingKey, errors.JWKSMultipleMatchingKeys, errors.JOSENotSupported].some(
        (kind) => error instanceof kind,
      );
      throw isTokensFault ? error : unavailable("The server could not fetch the keys that verify tokens.", error);
    });
  return async (token) => (await jwtVerify(token, findKey, { issuer, audience, requiredClaims: ["exp"] })).payload;
}

function algorithmOf(token: string): string {
  try {
    return String(decodeProtectedHeader(token).alg).slice(0, 20);
  } catch {
    throw unauthenticated("The bearer token is not a JWT.");
  }
}

export function tokenExpired(): ThreadlineError {
  return unauthenticated("The token has expired. Get a new one.", { field: "exp" });
}

function explain(error: unknown): ThreadlineError {
  if (error instanceof ThreadlineError) return error;
  if (error instanceof errors.JWTExpired) return tokenExpired();
  if (error instanceof errors.JWTClaimValidationFailed) {
    const problem = error.reason === "missing" ? "is required" : "is not one that this server accepts";
    return unauthenticated(`The token's "${error.claim}" claim ${problem}.`, { field: error.claim });
  }
  return unauthenticated("The token's signature does not match this server's keys.");
}
