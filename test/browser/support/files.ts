import type { Locator } from "playwright-core";
import sharp from "sharp";

export const pngOf = (width: number, height: number) =>
  sharp({ create: { width, height, channels: 3, background: "teal" } })
    .png()
    .toBuffer();

export const textFile = (name: string, text = "x") => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

export const imageFile = async (name: string) => ({ name, mimeType: "image/png", buffer: await pngOf(1200, 600) });

type Given = ReturnType<typeof textFile>;

/** Sends a paste or a drag event that carries files, and any texts by their types. */
export function give(target: Locator, type: string, files: Given[], texts: Record<string, string> = {}) {
  const plain = files.map(({ buffer, ...file }) => ({ ...file, bytes: [...buffer] }));
  return target.evaluate(
    (element, [type, files, texts]) => {
      const data = new DataTransfer();
      for (const { name, mimeType, bytes } of files) {
        data.items.add(new File([new Uint8Array(bytes)], name, { type: mimeType }));
      }
      for (const [format, text] of Object.entries(texts)) data.setData(format, text);
      const init = { bubbles: true, cancelable: true, composed: true, clipboardData: data, dataTransfer: data };
      element.dispatchEvent(new (type === "paste" ? ClipboardEvent : DragEvent)(type, init));
    },
    [type, plain, texts] as const,
  );
}

export async function pick(scope: Locator, files: Given[]) {
  const choosing = scope.page().waitForEvent("filechooser");
  await scope.getByRole("button", { name: "Attach files" }).click();
  await (await choosing).setFiles(files);
}
