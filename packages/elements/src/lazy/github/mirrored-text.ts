import type { TemplateResult } from "lit";
import { bodyView, markdown } from "../../common/markdown.ts";
import type { View } from "../../common/view.ts";
import type * as GitHubText from "./github-text.ts";

const CODE_OR_HTML = /(`+[^`]*`+)|<!--.*?(?:-->|$)|<\/?[a-z][a-z\d-]*(?:\s[^<>]*)?\/?>/gis;
const FOLDED = /<\/summary>.*?(?:<\/details>|$)/gis;
const MARKER = /^\[[^[\]\n]+\]: *(?:#|<>).*/gm;

export type GitHubFlavour = typeof GitHubText | "loading" | undefined;

/** Without the flavour, the words are shown and the HTML is not. What will be folded waits, so that little moves. */
export function mirroredText(view: View, flavour: GitHubFlavour, source: string, url?: string): TemplateResult {
  if (typeof flavour === "object") return bodyView(view, flavour.renderGitHubMarkdown(source, url));
  const shown = flavour ? source.replace(FOLDED, "\n\n") : source;
  return markdown(
    { ...view, resourceUrl: url },
    shown
      .replace(/<br ?\/?>/gi, " ")
      .replace(CODE_OR_HTML, "$1")
      .replace(MARKER, ""),
  );
}
