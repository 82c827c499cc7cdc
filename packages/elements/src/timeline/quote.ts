import type { Comment } from "@threadline/client";
import { withPlainNames } from "@threadline/markdown";

/** A comment as a Markdown quotation. Its mentions become plain names, because a quotation mentions nobody. */
export function quoteOf({ body, attachments = [] }: Comment, names: ReadonlyMap<string, string>): string {
  const text = body || attachments.map(({ name }) => name.replace(/[\\`*_~[<&]/g, "\\$&")).join(", ");
  return `${withPlainNames(text, names).replace(/^/gm, "> ")}\n\n`;
}
