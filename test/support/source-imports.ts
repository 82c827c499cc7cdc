import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";

export interface SourceFile {
  path: string;
  text: string;
  /** What it imports or exports from, as spelt. Types count too. */
  targets: string[];
}

/** A package's source, without its tests. */
export function sourceOf(folder: string): SourceFile[] {
  return readdirSync(resolve(folder, "src"), { recursive: true, encoding: "utf8" })
    .filter((file) => /(?<!\.test)\.ts$/.test(file))
    .map((file) => {
      const path = resolve(folder, "src", file);
      const text = readFileSync(path, "utf8");
      const targets = [...text.matchAll(/(?:\bfrom |^import |\bimport\()"([^"]+)"/gm)].map(([, target]) => target);
      return { path, text, targets };
    });
}
