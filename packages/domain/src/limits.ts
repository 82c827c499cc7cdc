/** Lengths count Unicode code points, as JSON Schema and PostgreSQL do. */
export const LIMITS = {
  workspaceLength: 200,
  subjectLength: 255,
  nameLength: 200,
  urlLength: 2_048,
  resourceIdLength: 512,
  titleLength: 500,
  bodyLength: 10_000,
  mentions: 50,
  emojiPerComment: 50,
  metadataFields: 16,
  metadataKeyLength: 64,
  metadataValueLength: 1_000,
  activityKindLength: 64,
  activityTextLength: 2_000,
  idempotencyKeyLength: 255,
  webhooks: 20,
} as const;
