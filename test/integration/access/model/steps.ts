import fc from "fast-check";
import { expect } from "vitest";
import type { Api } from "../../../support/transports.ts";
import { outcomeOf } from "../attempts.ts";
import { GROUPS, HOST, PEOPLE, RUNS, runOf, SYNCED_GUESTS, TOKENS, type Token } from "./cast.ts";
import type { Grant, Model } from "./model.ts";

export type As = (token: Token) => Promise<Api>;

const run = fc.constantFrom(...RUNS);
const group = fc.constantFrom(...GROUPS);
const subject = fc.constantFrom(...PEOPLE);
const token = fc.constantFrom(...TOKENS);
const role = fc.constantFrom("viewer", "member", "member");
const grants = fc.uniqueArray(fc.oneof(fc.record({ group, role }), fc.record({ subject, role })), {
  maxLength: 4,
  selector: (grant: Grant) => grant.group ?? grant.subject,
}) as fc.Arbitrary<Grant[]>;

function step<Input>(
  weight: number,
  fields: { [Field in keyof Input]: fc.Arbitrary<Input[Field]> },
  take: (input: Input, model: Model, as: As) => Promise<unknown>,
) {
  return { weight, input: fc.record(fields), take };
}

function refusal(model: Model, token: Token, run: string, isAllowed: boolean) {
  if (!model.mayRead(token, run)) return "NOT_FOUND";
  return isAllowed ? "OK" : "FORBIDDEN";
}

/** Each does one thing to the server and the same to the model. A person's attempt must end as the model says. */
export const STEPS = {
  grant: step(
    5,
    { runs: fc.subarray(RUNS, { minLength: 1, maxLength: 2 }), grants },
    async ({ runs, grants }, model, as) => {
      await (await as(HOST)).setAccess({ resources: runs.map((run) => ({ ...runOf(run), grants })) });
      for (const run of runs) model.lists.set(run, grants);
    },
  ),

  clear: step(3, { run }, async ({ run }, model, as) => {
    await (await as(HOST)).clearAccess(runOf(run));
    model.lists.delete(run);
  }),

  setDefault: step(2, { defaultAccess: fc.constantFrom("open", "open", "closed") }, async (settings, model, as) => {
    await (await as(HOST)).setWorkspaceSettings(settings);
    model.isClosed = settings.defaultAccess === "closed";
  }),

  setGroup: step(
    3,
    { id: group, members: fc.subarray(PEOPLE), mentionable: fc.constantFrom(true, true, false) },
    async ({ id, members, mentionable }, model, as) => {
      await (await as(HOST)).setGroup({ id, name: id, members, mentionable });
      model.groups.set(id, { members: new Set(members), mentionable });
    },
  ),

  joinOrLeave: step(3, { id: group, subject }, async (membership, model, as) => {
    const members = model.groups.get(membership.id)?.members;
    if (!members) return;
    const host = await as(HOST);
    if (members.delete(membership.subject)) return host.removeGroupMember(membership);
    members.add(membership.subject);
    return host.addGroupMember(membership);
  }),

  deleteGroup: step(1, { id: group }, async ({ id }, model, as) => {
    if (!model.groups.delete(id)) return;
    await (await as(HOST)).deleteGroup({ id });
    for (const [run, list] of model.lists)
      model.lists.set(
        run,
        list.filter((grant) => grant.group !== id),
      );
  }),

  toggleGuest: step(3, { subject: fc.constantFrom(...SYNCED_GUESTS) }, async ({ subject }, model, as) => {
    const guest = !model.syncedGuests.delete(subject);
    if (guest) model.syncedGuests.add(subject);
    await (await as(HOST)).syncMembers({ members: [{ subject, name: subject, guest }] });
    // The server learns a guest's claim from their next request.
    const token = TOKENS.find(({ sub }) => sub === subject) as Token;
    await (await as(token)).getCaller();
  }),

  purge: step(1, { run }, async ({ run }, model, as) => {
    await (await as(HOST)).purgeResource(runOf(run));
    model.comments = model.comments.filter((comment) => comment.run !== run);
    model.follows = model.follows.filter((follow) => follow.run !== run);
  }),

  comment: step(
    12,
    { token: fc.constantFrom(HOST, HOST, ...TOKENS), run, named: fc.subarray([...PEOPLE, ...GROUPS]) },
    async ({ token, run, named }, model, as) => {
      const body = ["Look", ...named.map((name) => `@${name}`)].join(" ");
      const { code, text } = await outcomeOf((await as(token)).createComment({ ...runOf(run), body }));
      const byGrants = refusal(model, token, run, token === HOST || model.mayWrite(token, run));
      // The token's role is checked before the resource is looked at.
      expect(code).toBe(token.role === "viewer" ? "FORBIDDEN" : byGrants);
      if (code !== "OK") return;

      const { id, unreachable = [] } = JSON.parse(text);
      const mentioned = model.mentionedBy(token, run, named);
      const outsiders = PEOPLE.filter((each) => each !== token.sub && !model.audienceOf(run).includes(each));
      const missed = outsiders.filter((each) => mentioned.includes(each) && model.isToldOf(token, run, each));
      expect(unreachable.sort(), "unreachable").toEqual(missed);
      model.addComment(id, run, token.sub, mentioned);
    },
  ),

  deleteComment: step(2, { token, nth: fc.nat() }, async ({ token, nth }, model, as) => {
    const comment = model.comments[nth % model.comments.length];
    if (!comment) return;
    const { id, run, author } = comment;
    const moderates = token.role === "admin" && model.mayWrite(token, run);
    const { code } = await outcomeOf((await as(token)).deleteComment({ id }));
    expect(code).toBe(refusal(model, token, run, author === token.sub || moderates));
    if (code === "OK") model.comments = model.comments.filter((each) => each !== comment);
  }),

  follow: step(2, { token, run }, async ({ token, run }, model, as) => {
    const { code } = await outcomeOf((await as(token)).setFollow({ ...runOf(run), state: "following" }));
    expect(code).toBe(refusal(model, token, run, true));
    if (code === "OK") model.follows.push({ run, subject: token.sub });
  }),
};

export const anyStep = fc.oneof(
  ...Object.entries(STEPS).map(([name, { weight, input }]) => ({
    weight,
    arbitrary: fc.record({ name: fc.constant(name), input }),
  })),
);
