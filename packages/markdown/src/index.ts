export { mentionCandidates } from "./candidates.ts";
export { findMentions } from "./find-mentions.ts";
export { previewOf } from "./preview.ts";
export { renderMarkdown } from "./render.ts";
