import { parse } from "content-disposition";
import sharp from "sharp";
import { expect, it } from "vitest";
import { RUN_1 } from "../support/fixtures.ts";
import { PLACE, photo, picture, pngThatClaims } from "../support/photos.ts";
import { tokenFor } from "../support/server.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const server = useServer();
const team = useWorkspace(server);

async function request(path: string, init: { method?: string; body?: Buffer; headers?: object } = {}) {
  const authorization = `Bearer ${await tokenFor({ workspace: team.workspace })}`;
  return fetch(server.url + path, { ...init, headers: { ...init.headers, authorization } });
}

async function upload(name: string, body: Buffer, type = "image/png") {
  const query = new URLSearchParams({ ...RUN_1, name });
  const response = await request(`/attachments?${query}`, { method: "POST", body, headers: { "content-type": type } });
  expect(response.status).toBe(201);
  return response.json();
}

async function download(id: string, query = "") {
  const response = await request(`/attachments/${id}${query}`);
  const headers = Object.fromEntries(response.headers);
  return { status: response.status, headers, body: Buffer.from(await response.arrayBuffer()) };
}

const jpeg = await picture().jpeg().toBuffer();

it.each([
  ["an SVG with a script", '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>', "text/plain"],
  ["HTML", "<!doctype html><script>alert(1)</script>", "text/plain"],
  ["an empty file", "", "text/plain"],
  ["a small file that claims 50,000 pixels a side", await pngThatClaims(50_000, 50_000), "image/png"],
  ["a truncated image", jpeg.subarray(0, -20), "image/jpeg"],
])("serves %s, named a.png, only as a download", async (_name, content, type) => {
  const body = Buffer.from(content);
  const { id, ...described } = await upload("a.png", body);
  expect(described).toEqual({ name: "a.png", size: body.length, type });
  expect(await download(id)).toMatchObject({
    body,
    headers: {
      "content-type": "application/octet-stream",
      "content-disposition": "attachment; filename=a.png",
      "content-security-policy": expect.stringMatching(/; sandbox$/),
      "x-content-type-options": "nosniff",
    },
  });
  expect((await download(id, "?variant=preview")).status).toBe(404);
});

it("shows a raster image inline, whatever it is said to be", async () => {
  const { id } = await upload("a.html", jpeg, "text/html");
  const headers = { "content-type": "image/jpeg", "content-disposition": "inline; filename=a.html" };
  expect(await download(id)).toMatchObject({ body: jpeg, headers });
});

it("serves a phone's photo upright, and with no location in any copy", async () => {
  const { id, ...described } = await upload("IMG_1.jpg", await photo("jpeg"));
  expect(described).toMatchObject({ type: "image/jpeg", width: 40, height: 60 });
  for (const query of ["", "?variant=preview"]) {
    const { body } = await download(id, query);
    expect(body.includes(PLACE)).toBe(false);
    expect((await sharp(body).metadata()).autoOrient).toEqual({ width: 40, height: 60 });
  }
});

it.each([
  "報告 تقرير 🎉.txt",
  "café.txt",
  `"a"; filename='b'.txt`,
  "../../a/b\\c.txt",
  "a\r\nSet-Cookie: b=c\r\n\r\n.txt",
  " 100%25 +\t",
])("gives back the name %j exactly, and a file that is itself JSON", async (name) => {
  const body = Buffer.from('{ "a":1.0, "a":2 }\n');
  const plain = await download((await upload("a.json", body, "application/json")).id);
  const { id } = await upload(name, body, "application/json");
  expect((await team.post({ attachments: [id] })).attachments).toMatchObject([{ name }]);

  const { headers, body: served } = await download(id);
  expect(served).toEqual(body);
  expect(Object.keys(headers)).toEqual(Object.keys(plain.headers));
  expect(parse(headers["content-disposition"] as string).parameters.filename).toBe(name);
});
