import { resolve } from "node:path";
import { DEFAULT_RESOURCE_TYPES } from "@threadline/contracts";
import ipaddr from "ipaddr.js";

const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;

export interface Jwks {
  url: URL;
  issuer: string;
  audience: string;
}

export interface Settings {
  /** Absent means the embedded database. */
  databaseUrl?: string;
  preparedStatements: boolean;
  host: string;
  port: number;
  dataDir: string;
  secret?: string;
  previousSecret?: string;
  metricsToken?: string;
  jwks?: Jwks;
  encryptionKey?: string;
  webhookNetworks: string[];
  githubApiUrl: string;
  resourceTypes: readonly string[];
  corsOrigins: string[];
  writesPerMinute: number;
  cacheMegabytes: number;
  logLevel: (typeof LOG_LEVELS)[number];
}

/** A fault in how Threadline was set up. Its message says what to do. */
export class SetupError extends Error {}

export const SECRET_ADVICE = "Make one with `openssl rand -base64 32`.";

const MIN_SECRET_LENGTH = 32;

type Parser<Value> = (text: string, name: string) => Value;

export function readSettings(env: NodeJS.ProcessEnv): Settings {
  function read<Value>(name: string, parse: Parser<Value>): Value | undefined {
    const text = env[name];
    return text?.trim() ? parse(text, name) : undefined;
  }

  function readJwks(): Jwks | undefined {
    const url = read("THREADLINE_JWKS_URL", urlOf("https", "http"));
    if (!url) return undefined;
    const issuer = read("THREADLINE_JWT_ISSUER", trimmed);
    const audience = read("THREADLINE_JWT_AUDIENCE", trimmed);
    if (issuer && audience) return { url: new URL(url), issuer, audience };
    throw new SetupError(
      "THREADLINE_JWKS_URL needs THREADLINE_JWT_ISSUER and THREADLINE_JWT_AUDIENCE too, " +
        "or tokens meant for another service would be accepted.",
    );
  }

  return {
    databaseUrl: read("DATABASE_URL", postgresUrl),
    preparedStatements: read("THREADLINE_PREPARED_STATEMENTS", oneOf(["true", "false"])) !== "false",
    host: read("HOST", trimmed) ?? "127.0.0.1",
    port: read("PORT", wholeNumber(0, 65_535)) ?? 4680,
    dataDir: resolve(read("THREADLINE_DATA_DIR", trimmed) ?? ".threadline"),
    secret: read("THREADLINE_SECRET", secret),
    previousSecret: read("THREADLINE_PREVIOUS_SECRET", secret),
    metricsToken: read("THREADLINE_METRICS_TOKEN", secret),
    jwks: readJwks(),
    encryptionKey: read("THREADLINE_ENCRYPTION_KEY", secret),
    webhookNetworks: read("THREADLINE_WEBHOOK_ALLOWED_NETWORKS", listOf(network)) ?? [],
    githubApiUrl: read("THREADLINE_GITHUB_API_URL", urlOf("https", "http")) ?? "https://api.github.com",
    resourceTypes: read("THREADLINE_RESOURCE_TYPES", listOf(resourceType)) ?? DEFAULT_RESOURCE_TYPES,
    corsOrigins: read("THREADLINE_CORS_ORIGINS", listOf(origin)) ?? [],
    writesPerMinute: read("THREADLINE_WRITES_PER_MINUTE", wholeNumber(1, 1e9)) ?? 300,
    cacheMegabytes: read("THREADLINE_CACHE_MB", wholeNumber(0, 1e6)) ?? 64,
    logLevel: read("THREADLINE_LOG_LEVEL", oneOf(LOG_LEVELS)) ?? "info",
  };
}

function trimmed(text: string): string {
  return text.trim();
}

function wholeNumber(min: number, max: number): Parser<number> {
  return (text, name) => {
    const value = Number(text);
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    throw new SetupError(`${name} must be a whole number from ${min} to ${max}, not "${text}".`);
  };
}

function oneOf<Value extends string>(values: readonly Value[]): Parser<Value> {
  return (text, name) => {
    const value = values.find((candidate) => candidate === text.trim().toLowerCase());
    if (value) return value;
    throw new SetupError(`${name} must be one of ${values.join(", ")}, not "${text}".`);
  };
}

function listOf(parseItem: Parser<string>): Parser<string[]> {
  return (text, name) => {
    const items = text.split(",").map(trimmed).filter(Boolean);
    if (items.length === 0) throw new SetupError(`${name} must be a list with commas between its entries.`);
    return [...new Set(items.map((item) => parseItem(item, name)))];
  };
}

// The value stays out of these messages, because a URL may hold a password.
function urlOf(...schemes: string[]): Parser<string> {
  return (text, name) => {
    if (URL.canParse(text) && schemes.includes(new URL(text).protocol.slice(0, -1))) return text.trim();
    throw new SetupError(`${name} must be a URL that starts with ${schemes[0]}://.`);
  };
}

function postgresUrl(text: string, name: string): string {
  if (/^postgres(ql)?:\/\//.test(text.trim())) return text.trim();
  throw new SetupError(`${name} must look like postgres://user:password@host:5432/database.`);
}

function origin(text: string, name: string): string {
  if (text === "*") return text;
  const url = new URL(urlOf("https", "http")(text, `Each entry of ${name}`));
  if (url.pathname === "/" && !url.host.includes("*")) return url.origin;
  throw new SetupError(`${name} takes exact origins such as https://app.example.com, not "${text}".`);
}

function network(text: string, name: string): string {
  if (ipaddr.isValidCIDR(text)) return text;
  throw new SetupError(`${name} takes networks such as 10.0.0.0/8 and 127.0.0.1/32, not "${text}".`);
}

function resourceType(text: string, name: string): string {
  if (/^[\w.-]{1,64}$/.test(text)) return text;
  throw new SetupError(`${name} takes names of up to 64 letters, digits, "_", "." and "-", not "${text}".`);
}

function secret(text: string, name: string): string {
  if (text.length >= MIN_SECRET_LENGTH) return text;
  throw new SetupError(`${name} must be at least ${MIN_SECRET_LENGTH} characters long. ${SECRET_ADVICE}`);
}
