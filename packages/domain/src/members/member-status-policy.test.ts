import { expect, it } from "vitest";
import { type MemberStatus, MemberStatusPolicy } from "./member-status-policy.ts";

const ERASED_AT = "2030-01-01T12:00:00.000Z";
const JUST_AFTER = "2030-01-01T12:00:00.001Z";
const erased = { deactivated: false, erasedAt: ERASED_AT, erasedSeq: 5 };
const admit = (status: MemberStatus | undefined, issued?: string) => () =>
  MemberStatusPolicy.assertAdmitted({ issuedAt: issued === undefined ? undefined : Date.parse(issued) }, status);
const refusal = (reason: string) => expect.objectContaining({ code: "UNAUTHENTICATED", data: { reason } });

it("admits somebody without a status, or who has been reactivated", () => {
  expect(admit(undefined)).not.toThrow();
  expect(admit({ deactivated: false })).not.toThrow();
});

it("refuses a deactivated person, however new their token", () => {
  expect(admit({ ...erased, deactivated: true }, JUST_AFTER)).toThrow(refusal("deactivated"));
});

it("admits an erased person only with a token that was issued since", () => {
  expect(admit(erased)).toThrow(refusal("erased"));
  expect(admit(erased, ERASED_AT)).toThrow(refusal("erased"));
  expect(admit(erased, JUST_AFTER)).not.toThrow();
});

it("notifies nobody who is deactivated, and the erased only of what came after", () => {
  expect(MemberStatusPolicy.mayNotify(undefined, 1)).toBe(true);
  expect(MemberStatusPolicy.mayNotify({ deactivated: true }, 1)).toBe(false);
  expect([4, 6].map((seq) => MemberStatusPolicy.mayNotify(erased, seq))).toEqual([false, true]);
});

it("tells what was written before an erasure from what was written after", () => {
  expect([ERASED_AT, JUST_AFTER].map((at) => MemberStatusPolicy.wasErasedSince(erased, at))).toEqual([true, false]);
  expect(MemberStatusPolicy.wasErasedSince({ deactivated: true }, ERASED_AT)).toBe(false);
});

it("dates an erasure no earlier than the newest token seen", () => {
  expect(MemberStatusPolicy.erasureTime(ERASED_AT, Date.parse(JUST_AFTER))).toBe(JUST_AFTER);
  expect(MemberStatusPolicy.erasureTime(JUST_AFTER, Date.parse(ERASED_AT))).toBe(JUST_AFTER);
  expect(MemberStatusPolicy.erasureTime(ERASED_AT)).toBe(ERASED_AT);
});
