import { fold, indexTerms } from "../words.ts";

export interface Profile {
  name?: string;
  picture?: string;
}

export interface Member extends Profile {
  subject: string;
  agent?: true;
}

/** A member is suggested when each term of the query starts one of these. */
export function memberTerms({ name = "", subject }: Member): string[] {
  return indexTerms(`${name} ${name.replace(/['’-]/g, "")} ${subject}`);
}

/** Suggestions come in this order, and then by subject. */
export function memberSortName({ name, subject }: Member): string {
  return [...fold(name ?? subject)].slice(0, 100).join("");
}
