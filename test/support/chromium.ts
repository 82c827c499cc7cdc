import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

export const chromiumPath: string | undefined =
  process.env.TEST_CHROMIUM_PATH ??
  (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name))).find(existsSync);

export function launchChromium() {
  return chromium.launch({ executablePath: chromiumPath, args: ["--disable-gpu", "--disable-quic"] });
}
