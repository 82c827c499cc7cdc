import { expect, it } from "vitest";
import { readSettings } from "./settings.ts";

it("is embedded, on loopback and closed to other origins by default", () => {
  expect(readSettings({ DATABASE_URL: "", PORT: " " })).toMatchObject({
    databaseUrl: undefined,
    secret: undefined,
    host: "127.0.0.1",
    port: 4680,
    corsOrigins: [],
    writesPerMinute: 300,
  });
});

it.each([
  ["PORT", "http"],
  ["DATABASE_URL", "mysql://db"],
  ["THREADLINE_SECRET", "short"],
  ["THREADLINE_CACHE_MB", "-1"],
  ["THREADLINE_RESOURCE_TYPES", "run,a:b"],
  ["THREADLINE_RESOURCE_TYPES", ","],
  ["THREADLINE_CORS_ORIGINS", "app.example"],
  ["THREADLINE_CORS_ORIGINS", "https://*.example"],
  ["THREADLINE_JWKS_URL", "https://auth.example/keys"],
])("names %s when it is %s", (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(name);
});
