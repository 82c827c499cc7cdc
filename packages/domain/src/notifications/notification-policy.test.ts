import { describe, expect, it } from "vitest";
import type { Change } from "../changes/change.ts";
import { NOBODY } from "../lifecycle/erasure-policy.ts";
import type { CommentEvent, FollowState } from "./notification.ts";
import { NotificationPolicy, type Subscriptions } from "./notification-policy.ts";

const run = { resourceType: "run", resourceId: "1" };
const reply = { seq: 10, at: "", actor: "bo", ...run, commentId: "c", parentId: "root", isEdit: false, mentioned: [] };
const following = (subject: string) => ({ subject, state: "following" }) as const;
const muted = (subject: string) => ({ subject, state: "muted" }) as const;
const joined = (...subjects: string[]) => subjects.map((subject) => ({ subject, since: 1 }));

function told(subscriptions: Partial<Subscriptions>, event: Partial<CommentEvent> = {}) {
  const none = { resourceFollows: [], threadFollows: [], participants: [], recentChanges: [] };
  return NotificationPolicy.notificationsFor({ ...reply, ...event }, { ...none, ...subscriptions })
    .map(({ recipient, kind }) => `${recipient} ${kind.replace("comment_", "")}`)
    .sort();
}

it("tells a resource's followers of a new thread", () => {
  expect(told({ resourceFollows: [following("ana"), muted("cy")] }, { parentId: undefined })).toEqual(["ana created"]);
});

it("tells of a reply only those who had joined its thread before it", () => {
  const participants = [9, 10, 11].map((since) => ({ subject: `since-${since}`, since }));
  expect(told({ participants })).toEqual(["since-9 reply"]);
});

it("tells neither the actor nor the erased", () => {
  expect(told({ participants: joined("bo", NOBODY) }, { mentioned: ["bo", NOBODY] })).toEqual([]);
});

it("ranks a choice about the thread over one about its resource, and either over having joined", () => {
  const resourceFollows = [muted("ana"), muted("cy"), following("di")];
  const threadFollows = [following("cy"), muted("di")];
  expect(told({ participants: joined("ana"), resourceFollows, threadFollows })).toEqual(["cy reply"]);
});

it("lets a mention through a mute, and in place of a reply", () => {
  const subscriptions = { participants: joined("ana"), threadFollows: [muted("cy")] };
  expect(told(subscriptions, { mentioned: ["ana", "cy"] })).toEqual(["ana mention", "cy mention"]);
});

it("tells of an edit only those whom it mentions", () => {
  expect(told({ participants: joined("ana") }, { isEdit: true, mentioned: ["cy"] })).toEqual(["cy mention"]);
});

it.each([
  ["comment_reply", undefined, true],
  ["comment_mention", "comment_reply", true],
  ["comment_mention", "comment_mention", false],
  ["comment_reply", "comment_mention", false],
  ["comment_reply", "comment_reply", false],
] as const)("says whether a %s is news after %s", (kind, known, isNews) => {
  expect(NotificationPolicy.isNews(kind, known)).toBe(isNews);
});

describe("when the feed lags", () => {
  const choice = (seq: number, previous: FollowState | undefined, fields = {}) =>
    ({ kind: "follow.changed", seq, recipient: "ana", ...run, previous, ...fields }) as Change;
  const status = (seq: number, kind: string) => ({ kind: `member.${kind}`, seq, member: "ana" }) as Change;

  it("goes by a follow as it was at the event", () => {
    const resourceFollows = [following("ana")];
    expect(told({ resourceFollows, recentChanges: [choice(9, undefined)] })).toEqual(["ana reply"]);
    expect(told({ resourceFollows, recentChanges: [choice(11, undefined)] })).toEqual([]);
    expect(told({ recentChanges: [choice(11, "following"), choice(12, "muted")] })).toEqual(["ana reply"]);
  });

  it("undoes only the choices about this thread and its resource", () => {
    const unfollowed = (fields: object) => told({ recentChanges: [choice(11, "following", fields)] });
    expect(unfollowed({ commentId: "root" })).toEqual(["ana reply"]);
    expect(unfollowed({ commentId: "other" })).toEqual([]);
    expect(unfollowed({ resourceId: "2" })).toEqual([]);
  });

  it("leaves out somebody who was deactivated at the event, but not somebody who only was later", () => {
    const mention = (...recentChanges: Change[]) => told({ recentChanges }, { mentioned: ["ana"] });
    expect(mention(status(11, "reactivated"))).toEqual([]);
    expect(mention(status(11, "deactivated"), status(12, "reactivated"))).toEqual(["ana mention"]);
    expect(mention(status(9, "reactivated"))).toEqual(["ana mention"]);
  });
});
