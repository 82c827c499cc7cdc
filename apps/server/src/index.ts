export type { MentionHandler, MentionRaised } from "@threadline/application";
export { inMemory } from "./in-memory.ts";
export { type ThreadlineOptions, threadline } from "./plugin.ts";
export { signToken, type TokenClaims } from "./tokens/sign-token.ts";
