import { readFileSync } from "node:fs";

/** A page's first block in a language, pointed at the server under test. */
export function example(page: string, language: string, url = ""): string {
  const block = new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "s").exec(readFileSync(page, "utf8"))?.[1];
  if (!block) throw new Error(`${page} has no ${language} block.`);
  return block.replaceAll("http://127.0.0.1:4680", url);
}
