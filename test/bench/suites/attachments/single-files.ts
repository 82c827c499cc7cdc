import { randomBytes } from "node:crypto";
import { MEGABYTE } from "@threadline/domain";
import { withServer } from "../../servers/server-process.ts";
import { tokenFor } from "../../servers/threadline.ts";
import type { StartServer } from "../../stage.ts";
import { medianOf } from "./timing.ts";
import { download, upload } from "./transfers.ts";

const SIZES = [
  { label: "100 kB", bytes: 100_000, turns: 51 },
  { label: "25 MB", bytes: 25 * MEGABYTE, turns: 5 },
];

export function singleFiles(start: StartServer): Promise<string[][]> {
  return withServer(start, async ({ origin }) => {
    const token = await tokenFor("ana");
    const rows: string[][] = [];
    for (const { label, bytes, turns } of SIZES) {
      const content = randomBytes(bytes);
      const ids: string[] = [];
      rows.push(
        [`Upload ${label}`, await medianOf(turns, async () => ids.push(await upload(origin, token, content)))],
        [`Download ${label}`, await medianOf(turns, () => download(`${origin}/attachments/${ids.pop()}`, token))],
      );
    }
    return rows;
  });
}
