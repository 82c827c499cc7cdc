import { expect, it } from "vitest";
import { RUN_1 } from "../support/fixtures.ts";
import { runFeed } from "../support/use-cases.ts";
import { by, type Subject } from "./subject.ts";

export function mentionsContract(s: Subject) {
  const sync = (...subjects: string[]) =>
    by(s, "host").syncMembers({ members: subjects.map((subject) => ({ subject, name: "Name" })) });
  const post = (body: string, fields = {}) => by(s, "bo").createComment({ ...RUN_1, body, ...fields });
  const edit = (id: string, body: string) => by(s, "bo").editComment({ id, body });
  const group = (id: string, members: string[] = []) =>
    by(s, "host").setGroup({ id, name: "Group", members, mentionable: true });

  it("finds the one subject that fits without case, in any script", async () => {
    const longest = "\ufdfa\u{1d160}".repeat(127);
    await sync("ana", "юля", "νίκος", "ırmak", "ipek", "jose\u0301", "Sam", "sam", longest);
    const { mentions } = await post(`@Ana @ЮЛЯ @ΝΙΚΟΣ @Irmak @İpek @JOSÉ @SAM`);
    expect(mentions).toEqual(["ana", "юля", "νίκος", "ırmak", "ipek", "jose\u0301"]);
    expect((await post("@Sam")).mentions).toEqual(["Sam"]);
  });

  it("finds groups in the same way, and counts them among what fits", async () => {
    await sync("Ops");
    await Promise.all([group("eng"), group("ops"), by(s, "host").setGroup({ id: "ENG", name: "Quiet" })]);
    expect(await post("@Eng @OPS")).toMatchObject({ mentions: undefined, mentionedGroups: ["eng"] });
    expect(await post("@Ops @ops")).toMatchObject({ mentions: ["Ops"], mentionedGroups: ["ops"] });
  });

  it("finds a hidden mention for everybody but its restricted author", async () => {
    await sync("ana");
    const readers = [by(s, "gus", ["run:1"]), by(s, "gus"), by(s, "bo", ["run:1"])];
    await readers[0].createComment({ ...RUN_1, body: "@ana" });
    const found = await Promise.all(readers.map((each) => each.searchComments({ mentioned: "ana", limit: 1 })));
    expect(found.map(({ comments }) => comments.length)).toEqual([0, 1, 1]);
  });

  it("takes only the exact spelling of a name that has very many", async () => {
    const spelt = (n: number) => [..."abcdef"].map((each, at) => (n & (1 << at) ? each.toUpperCase() : each)).join("");
    const subjects = Array.from({ length: 40 }, (_, n) => spelt(n));
    await sync(...subjects);
    expect((await post(`@${subjects.join(" @")}`)).mentions).toEqual(subjects);
    expect((await post("@ABCDEF")).mentions).toBeUndefined();
  });

  it("keeps a mention that is still written, once its spelling fits somebody else too", async () => {
    await sync("ana");
    const { id } = await post("@Ana");
    await sync("ANA");
    expect((await edit(id, "@Ana!")).mentions).toEqual(["ana"]);
    expect((await edit(id, "@ANA!")).mentions).toEqual(["ANA"]);
  });

  it("withdraws from a group of many writes, apart from those named, and adds nothing on a replay", async () => {
    const members = Array.from({ length: 260 }, (_, n) => `p${n}`);
    await Promise.all([sync("p0"), group("eng", members)]);
    const { id } = await post("@eng");
    await runFeed(s, s.workspace);
    await edit(id, "@p0");
    const before = await s.changes.head(s.workspace);
    await runFeed(s, s.workspace, before.seq - 1);
    await runFeed(s, s.workspace);

    const after = await s.changes.read(s.workspace, before.seq, 1_000);
    expect(after.map(({ kind, recipient }) => `${kind} ${recipient}`).sort()).toEqual(
      members
        .slice(1)
        .map((subject) => `inbox.changed ${subject}`)
        .sort(),
    );
    expect(await by(s, "p0").listNotifications({})).toMatchObject({ unreadCount: 1 });
    expect(await by(s, "p99").listNotifications({})).toMatchObject({ notifications: [], unreadCount: 0 });
  });
}
