import { expect, test } from "vitest";
import { Upload } from "./upload.ts";
import { Uploads } from "./uploads.ts";

test("when it is full, the workspace with most loses its most silent upload", async () => {
  const uploads = new Uploads(6 * 1024 * 1024);
  const [quiet, active, silent, newest] = [new Upload(), new Upload(), new Upload(), new Upload()];
  await uploads.add("quiet", quiet, Buffer.from("q"));
  for (const upload of [active, silent, active, newest]) await uploads.add("busy", upload, Buffer.from("b"));

  await expect(silent.read()).rejects.toMatchObject({ code: "UNAVAILABLE" });
  expect((await Promise.all([quiet.read(), active.read(), newest.read()])).join()).toBe("q,bb,b");
});
