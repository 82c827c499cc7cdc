/** Lengths count Unicode code points, as JSON Schema and PostgreSQL do. */
export const LIMITS = {
  workspaceLength: 200,
  subjectLength: 255,
  resourceIdLength: 512,
  bodyLength: 10_000,
  mentions: 50,
  idempotencyKeyLength: 255,
} as const;
