import { expect, it } from "vitest";
import { ReactionPolicy } from "./reaction-policy.ts";

it.each(["👍", "👍🏽", "❤️", "☝🏿", "🇯🇵", "1️⃣", "👩‍👩‍👧‍👦", "🏳️‍🌈", "⛹️‍♀️", "👁️‍🗨️", "🏴󠁧󠁢󠁳󠁣󠁴󠁿"])(
  "takes %s in any spelling",
  (emoji) => {
    const bare = emoji.replaceAll("\ufe0f", "");
    for (const typed of [emoji, bare, `${bare}\ufe0f`]) expect(ReactionPolicy.assertEmoji(typed)).toBe(emoji);
  },
);

it.each(["", "a", "1", "#", "👍👍", "👍 ", "🇯", "\ufe0f", "😀\u200d😀"])("refuses %j", (typed) => {
  expect(() => ReactionPolicy.assertEmoji(typed)).toThrow("exactly one emoji");
});
