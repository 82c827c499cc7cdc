import { HOST, run } from "../cast.ts";
import type { Team } from "./team.ts";

const BO = { sub: "bo" };
const comment = (idempotencyKey: string, fields = {}) => ({ ...run("keys"), body: "Once", idempotencyKey, ...fields });
const activity = (fields = {}) => ({
  ...run("keys"),
  kind: "ran",
  text: "Once",
  idempotencyKey: "activity",
  ...fields,
});
const DETAILED = { body: " Один раз ", mentions: ["cy", "ana"], metadata: { z: 1, a: "é" } };

/** None of these writes anything once `fillKeys` has run. */
export const REPEATS = [
  { claims: BO, operation: "createComment", input: comment("plain") },
  { claims: BO, operation: "createComment", input: comment("plain", { body: "Other" }) },
  { claims: { sub: "cy" }, operation: "createComment", input: comment("plain") },
  { claims: BO, operation: "createComment", input: comment("detailed", DETAILED) },
  { claims: BO, operation: "createComment", input: comment("detailed", { ...DETAILED, metadata: { z: 2 } }) },
  { claims: BO, operation: "createComment", input: comment("edited") },
  { claims: BO, operation: "createComment", input: comment("deleted") },
  { claims: HOST, operation: "postActivity", input: activity() },
  { claims: HOST, operation: "postActivity", input: activity({ text: "Other" }) },
];

export async function fillKeys({ bo, cy, host }: Team): Promise<void> {
  await bo.createComment(comment("plain"));
  await cy.createComment(comment("plain"));
  await bo.createComment(comment("detailed", DETAILED));
  await bo.editComment({ id: (await bo.createComment(comment("edited"))).id, body: "Twice" });
  await bo.deleteComment({ id: (await bo.createComment(comment("deleted"))).id });
  await host.postActivity(activity());
}
