import type { FileEditor } from "../file-editor.ts";

/** The unit of HEIC, AVIF, MP4 and MOV. In a truncated file, `end` may lie beyond the file's. */
export interface Box {
  type: string;
  start: number;
  content: number;
  end: number;
}

export async function* boxesIn(file: FileEditor, from: number, to: number): AsyncGenerator<Box> {
  for (let start = from; start + 8 <= Math.min(to, file.size); ) {
    const declared = await file.number(start, 4);
    const isLong = declared === 1;
    const content = start + (isLong ? 16 : 8);
    const end = declared === 0 ? to : start + (isLong ? await file.number(start + 8, 8) : declared);
    if (end < content) return;
    yield { type: await file.text(start + 4, 4), start, content, end: to < file.size ? Math.min(end, to) : end };
    start = end;
  }
}
