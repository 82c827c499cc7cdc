import type { Member } from "@threadline/client";
import { findMentions } from "@threadline/markdown";

/** What the user sees, with people by name, and the subject behind each name. */
export interface Draft {
  text: string;
  people: [label: string, subject: string][];
}

export interface Submission {
  body: string;
  mentions?: string[];
}

export const EMPTY_DRAFT: Draft = { text: "", people: [] };

// An @ may follow a Chinese character directly, but not the name in an email address.
const BEFORE = "(?<![A-Za-z0-9.@])@";

/** What has been typed after an @ that the caret is at the end of. */
export function mentionBeingTyped(beforeCaret: string): string | undefined {
  return new RegExp(`${BEFORE}([^\\s@]{0,50})$`).exec(beforeCaret)?.[1];
}

/** Two people of one name are told apart by their subjects. */
export function withPerson(draft: Draft, { subject, name = subject }: Member): [draft: Draft, label: string] {
  const isTaken = draft.people.some(([label, other]) => label === name && other !== subject);
  const label = isTaken ? `${name} (${subject})` : name;
  return [{ ...draft, people: [...draft.people.filter(([known]) => known !== label), [label, subject]] }, label];
}

export function submissionOf({ text, people }: Draft): Submission {
  const body = swap(text, new Map(people)).trim();
  const picked = people.map(([, subject]) => subject).filter((subject) => body.includes(`@${subject}`));
  // The server finds mentions in the text, unless a subject is one that text cannot carry.
  const needsList = picked.some((subject) => findMentions(`@${subject}`, new Set([subject])).length === 0);
  return { body, mentions: needsList ? picked : undefined };
}

export function draftOf(body: string, mentioned: Member[]): Draft {
  const { people } = mentioned.reduce((draft, member) => withPerson(draft, member)[0], EMPTY_DRAFT);
  const draft = { text: swap(body, new Map(people.map(([label, subject]) => [subject, label]))), people };
  // Names are a courtesy. If saving would not give the same source back, it is shown as it is.
  return submissionOf(draft).body === body ? draft : { text: body, people: [] };
}

function swap(text: string, replacements: Map<string, string>): string {
  if (replacements.size === 0) return text;
  const longestFirst = [...replacements.keys()].sort((a, b) => b.length - a.length);
  const any = longestFirst.map((key) => key.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|");
  const whole = new RegExp(`${BEFORE}(${any})(?![-.:/|+@_]?[A-Za-z0-9\\u00c0-\\u052f])`, "g");
  return text.replace(whole, (_match, key: string) => `@${replacements.get(key)}`);
}
