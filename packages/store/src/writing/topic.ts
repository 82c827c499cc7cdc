import type { DraftPlace } from "./draft.ts";

/** The same text for equal anchors and metadata, whatever the order of their fields, and none without either. */
export function topicOf({ anchor, metadata }: Pick<DraftPlace, "anchor" | "metadata">): string {
  const fields = [anchor, metadata].map((each) => JSON.stringify(each ?? {}, Object.keys(each ?? {}).sort())).join("");
  return fields === "{}{}" ? "" : fields;
}
