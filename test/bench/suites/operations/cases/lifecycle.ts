import assert from "node:assert/strict";
import { SUBJECTS } from "../../../workload/comments.ts";
import { type Case, caseOf, type Scene } from "../case.ts";

export const lifecycleCases: Case[] = [
  caseOf("deactivateMember", { wholeWorkspace: true }, async (scene) => {
    const input = await newMember(scene, "leaver");
    return { input, check: async () => assert.equal(await isOffered(scene, input.subject), false) };
  }),

  caseOf("reactivateMember", { wholeWorkspace: true }, async (scene) => {
    const input = await newMember(scene, "returner");
    await scene.call("deactivateMember", input);
    return { input, check: async () => assert.equal(await isOffered(scene, input.subject), true) };
  }),

  caseOf("eraseMember", { variant: "one author in 1,000", wholeWorkspace: true, once: true }, async ({ call }) => {
    const subject = SUBJECTS.at(-1) as string;
    const hasComments = async () => (await call("searchComments", { author: subject })).comments.length > 0;
    assert.ok(await hasComments(), "There is nothing to erase.");
    return { input: { subject }, check: async () => assert.equal(await hasComments(), false) };
  }),
];

async function newMember({ call, round }: Scene, prefix: string): Promise<{ subject: string }> {
  const subject = `${prefix}-${round}`;
  await call("syncMembers", { members: [{ subject, name: subject }] });
  return { subject };
}

async function isOffered({ call }: Scene, subject: string): Promise<boolean> {
  return (await call("listMembers", { q: subject })).members.some((member) => member.subject === subject);
}
