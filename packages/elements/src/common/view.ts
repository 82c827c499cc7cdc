import { createContext } from "@lit/context";
import type { Session } from "@threadline/store";
import type { Strings } from "../strings.ts";

/** What a provider gives the elements inside it. */
export interface Provided {
  session: Session;
  strings: Strings;
}

/** What an element lends to all that it shows. It is a new object when any of it changes. */
export interface View extends Provided {
  locale?: string;
  hasPresence?: boolean;
  /** The URL of the resource that is shown, for relative links. */
  resourceUrl?: string;
}

export const providedContext = createContext<Provided | undefined>("threadline-session");

export function isSameFields<Fields extends object>(a: Fields | undefined, b: Fields): a is Fields {
  return a !== undefined && Object.entries(b).every(([name, value]) => a[name as keyof Fields] === value);
}
