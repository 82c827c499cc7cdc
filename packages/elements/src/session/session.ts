import { createContext } from "@lit/context";
import type { Client, Member, Output } from "@threadline/client";
import { type Caller, hasRole } from "@threadline/domain";
import { defaultStrings, type Strings } from "../strings.ts";
import { countLoader } from "./count-loader.ts";
import { Live } from "./live.ts";

export const sessionContext = createContext<Session | undefined>("threadline-session");

/** What a provider's elements share for one signed-in user. */
export class Session {
  readonly client: Client;
  readonly live: Live;
  readonly count: ReturnType<typeof countLoader>;
  strings: Strings = defaultStrings;
  locale?: string;
  /** Known once `ready` has resolved. */
  me!: Caller & Pick<Output<"getCaller">, "hasGitHub">;
  readonly #members = new Map<string, Member>();
  #ready?: Promise<void>;

  constructor(client: Client) {
    this.client = client;
    this.live = new Live(client);
    this.count = countLoader(client);
  }

  /** Wait for this before loading anything. After a failure, the next call tries again. */
  ready(): Promise<void> {
    this.#ready ??= this.client.getCaller().then(
      ({ changeCursor, ...me }) => {
        this.me = me;
        this.meet([me]);
        this.live.start(changeCursor);
      },
      (error: unknown) => {
        this.#ready = undefined;
        throw error;
      },
    );
    return this.#ready;
  }

  get canWrite(): boolean {
    return hasRole(this.me, "member");
  }

  meet(members: Member[]): void {
    for (const member of members) this.#members.set(member.subject, member);
  }

  member(subject: string): Member & { name: string } {
    const known = this.#members.get(subject);
    return { ...known, subject, name: known?.name ?? subject };
  }

  namesOf(subjects: string[] = []): Map<string, string> {
    return new Map(subjects.map((subject) => [subject, this.member(subject).name]));
  }

  /** Kept in this browser for this user. Storage may be full or forbidden, and then nothing is kept. */
  keep(name: string, value: unknown): void {
    try {
      if (value === undefined) localStorage.removeItem(this.#storageKey(name));
      else localStorage.setItem(this.#storageKey(name), JSON.stringify(value));
    } catch {}
  }

  kept<Value>(name: string): Value | undefined {
    try {
      return JSON.parse(localStorage.getItem(this.#storageKey(name)) ?? "");
    } catch {
      return undefined;
    }
  }

  #storageKey(name: string): string {
    return `threadline:${JSON.stringify([this.me.workspace, this.me.subject, name])}`;
  }
}
