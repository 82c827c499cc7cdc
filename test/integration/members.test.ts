import { expect, it } from "vitest";
import { hasPostgres, poolFor } from "../support/databases.ts";
import { RUN_1 } from "../support/fixtures.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const server = useServer();
const t = useWorkspace(server);
const now = Math.floor(Date.now() / 1000);

async function profileSeenWith(claims: object) {
  return (await (await t.as({ sub: "cy", ...claims })).listMembers({ q: "cy" })).members[0];
}

it("follows the newest token, whatever the order of arrival", async () => {
  const picture = "https://x.example/cy.png";
  expect(await profileSeenWith({ name: "One", picture, iat: now - 50 })).toEqual({
    subject: "cy",
    name: "One",
    picture,
  });
  await profileSeenWith({ name: "One", iat: now - 30 });
  expect(await profileSeenWith({ name: "Stale", iat: now - 40 })).toMatchObject({ name: "One" });
  expect(await profileSeenWith({ name: "Undated", iat: undefined })).toMatchObject({ name: "One" });
  expect(await profileSeenWith({ iat: now })).toMatchObject({ name: "One" });
  expect(await profileSeenWith({ name: "Two", iat: now - 20 })).toEqual({ subject: "cy", name: "Two", picture });
});

it("lets a sync outrank the tokens issued before it", async () => {
  await t.host.syncMembers({ members: [{ subject: "cy", name: "Synced" }] });
  expect(await profileSeenWith({ name: "Old", iat: now - 5 })).toMatchObject({ name: "Synced" });
  expect(await profileSeenWith({ name: "New", iat: now + 600 })).toMatchObject({ name: "New" });
});

it("is not frozen by a token dated in milliseconds", async () => {
  await profileSeenWith({ name: "Slip", iat: Date.now() });
  expect(await profileSeenWith({ name: "Right" })).toMatchObject({ name: "Right" });
});

it("does not show a guest the profile of somebody whom only the guest has named", async () => {
  await t.host.syncMembers({ members: [{ subject: "cy", name: "Cy" }] });
  const guest = await t.as({ sub: "guest", resources: ["run:1"] });
  await guest.createComment({ ...RUN_1, body: "@cy" });
  expect((await guest.getTimeline(RUN_1)).members).toEqual([{ subject: "guest" }]);
});

it("stores only http and https pictures", async () => {
  expect(await profileSeenWith({ picture: "javascript:alert(1)" })).toEqual({ subject: "cy" });
  await expect(
    t.host.syncMembers({ members: [{ subject: "di", name: "Di", picture: "data:,x" }] }),
  ).rejects.toMatchObject({
    data: { field: "members.0.picture" },
  });
  expect(await t.host.listMembers()).toEqual({ members: [{ subject: "cy" }] });
});

it("keeps a sync for the host's backend, with a token for the whole workspace", async () => {
  for (const claims of [{ roles: ["admin"] }, { roles: ["service"], resources: ["run:*"] }]) {
    await expect((await t.as(claims)).syncMembers({ members: [] })).rejects.toMatchObject({ code: "FORBIDDEN" });
  }
});

it.skipIf(!hasPostgres)("does not write for a profile that it knows", async () => {
  const pool = poolFor(server.env.DATABASE_URL);
  const rowVersion = async () =>
    (await pool.query("select xmin from threadline.members where workspace = $1", [t.workspace])).rows;
  await profileSeenWith({ name: "Cy", iat: now });
  const before = await rowVersion();
  for (const jti of ["a", "b"]) await profileSeenWith({ name: "Cy", iat: now, jti });
  expect(before).toHaveLength(1);
  expect(await rowVersion()).toEqual(before);
});
