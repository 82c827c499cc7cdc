import { digestOf, resourceKeyOf } from "@threadline/application";
import { PresencePolicy } from "@threadline/domain";
import { expect, it } from "vitest";
import { newWorkspace, RUN_1, RUN_2 } from "../support/fixtures.ts";
import { nthId } from "../support/use-cases.ts";
import { add, by, type Subject } from "./subject.ts";

const [ONE, TWO] = [RUN_1, RUN_2].map(resourceKeyOf);

export function presenceStoreContract(s: Subject) {
  function set(subject: string, { seconds = 600, workspace = s.workspace, ...fields } = {}) {
    const entry = { subject, resourceKey: ONE, tabId: "", state: "viewing", token: { role: "member" }, ...fields };
    return s.presence.update(workspace, subject, (own, now) =>
      PresencePolicy.set(own, { ...entry, setAt: now, expiresAt: PresencePolicy.expiry(now, "viewing", seconds) }),
    );
  }
  const entriesOn = async (key: string, workspace = s.workspace) => (await s.presence.list(workspace, key)).entries;
  const subjectsOn = async (key: string, workspace?: string) =>
    (await entriesOn(key, workspace)).map(({ subject }) => subject).sort();

  it("gives an entry back as it was set, and leaves the counter alone", async () => {
    await add(s);
    const { counter } = await s.tables.load(s.workspace, []);
    const token = { role: "admin", guest: true, hasClaim: true, issuedAt: 1_800_000_000_000 };
    const fields = { tabId: 'a "tab"', state: "working", threadId: nthId(1), text: "Reading 📜\n\\", token };
    const setAt = await set("ana", fields);
    const expiresAt = new Date(Date.parse(setAt) + 600_000).toISOString();
    expect(await entriesOn(ONE)).toEqual([{ ...fields, subject: "ana", resourceKey: ONE, setAt, expiresAt }]);
    expect((await s.tables.load(s.workspace, [])).counter).toEqual(counter);
  });

  it("has a digest that a change moves and a heartbeat does not", async () => {
    expect(await s.presence.digests(s.workspace)).toEqual({});
    await Promise.all([set("ana"), set("bo"), set("bo", { resourceKey: TWO })]);
    const before = await s.presence.digests(s.workspace);
    const { entries, digest } = await s.presence.list(s.workspace, ONE);
    expect([digest, digestOf(entries)]).toEqual([before[ONE], before[ONE]]);

    await set("ana", { seconds: 900 });
    expect(await s.presence.digests(s.workspace)).toEqual(before);
    await set("ana", { state: "typing" });
    expect(await s.presence.digests(s.workspace)).toEqual({
      [ONE]: expect.toSatisfy((d) => d !== digest),
      [TWO]: before[TWO],
    });
  });

  it("makes concurrent updates in order, each in its workspace, and shows a list those that are under way", async () => {
    const other = newWorkspace();
    const updates = [
      ...Array.from({ length: 30 }, (_, tab) => set("ana", { tabId: `${tab}` })),
      set("bo"),
      set("bo", { workspace: other }),
      s.presence.update(s.workspace, "bo", () => []),
    ];
    expect(await subjectsOn(ONE)).toEqual(Array(20).fill("ana"));
    expect(await subjectsOn(ONE, other)).toEqual(["bo"]);
    await Promise.all(updates);
  });

  it("shows nobody what has expired, and sweeps only that", async () => {
    await Promise.all([set("ana", { seconds: -1, resourceKey: TWO }), set("bo")]);
    expect(await entriesOn(TWO)).toEqual([]);
    expect(Object.keys(await s.presence.digests(s.workspace))).toEqual([ONE]);
    let seen: unknown;
    await s.presence.update(s.workspace, "ana", (own) => (seen = own));
    expect(seen).toEqual([]);
    await s.presence.deleteExpired(new AbortController().signal);
    expect(await subjectsOn(ONE)).toEqual(["bo"]);
  });

  it.each([
    ["purgeResource", RUN_1, [[], ["ana"]]],
    ["eraseMember", { subject: "ana" }, [["bo"], []]],
    ["deleteWorkspace", {}, [[], []]],
  ])("loses its rows to %s, in that workspace alone", async (name, input, left) => {
    const workspace = newWorkspace();
    await Promise.all([set("ana"), set("bo"), set("ana", { resourceKey: TWO }), set("ana", { workspace })]);
    await by(s, "host")[name](input);
    expect([await subjectsOn(ONE), await subjectsOn(TWO)]).toEqual(left);
    expect(await subjectsOn(ONE, workspace)).toEqual(["ana"]);
  });
}
