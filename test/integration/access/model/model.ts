import { PEOPLE, TOKENS, type Token } from "./cast.ts";

export interface Grant {
  group?: string;
  subject?: string;
  role: "viewer" | "member";
}

interface Comment {
  id: string;
  run: string;
  author: string;
  told: string[];
}

/** Who may see what, as the docs say it. It imports nothing of the product's, so that it shares none of its faults. */
export class Model {
  isClosed = false;
  lists = new Map<string, Grant[]>();
  groups = new Map<string, { members: Set<string>; mentionable: boolean }>();
  syncedGuests = new Set<string>();
  follows: { run: string; subject: string }[] = [];
  comments: Comment[] = [];
  /** The deleted ones too, since the change log keeps them. */
  everWritten: Comment[] = [];

  isGuest({ sub, guest }: Token) {
    return guest === true || this.syncedGuests.has(sub);
  }

  isRestricted(token: Token) {
    return this.isGuest(token) || token.claim !== undefined;
  }

  /** What the stored rules give, before the token's role and claim take anything away. */
  granted(token: Token, run: string) {
    const list = this.lists.get(run);
    if (!list) {
      const isOpenToThem = !this.isClosed && (!this.isGuest(token) || token.claim?.includes(run));
      return isOpenToThem ? ["member"] : [];
    }
    return list
      .filter(({ subject, group }) => subject === token.sub || this.groups.get(group ?? "")?.members.has(token.sub))
      .map(({ role }) => role);
  }

  mayRead(token: Token, run: string) {
    return token.role === "service" || (this.granted(token, run).length > 0 && (token.claim?.includes(run) ?? true));
  }

  mayWrite(token: Token, run: string) {
    return this.mayRead(token, run) && token.role !== "viewer" && this.granted(token, run).includes("member");
  }

  audienceOf(run: string) {
    return PEOPLE.filter((sub) => TOKENS.some((token) => token.sub === sub && this.granted(token, run).length > 0));
  }

  commentsSeenBy(token: Token) {
    return this.comments.filter(({ run }) => this.mayRead(token, run));
  }

  mentionableGroups() {
    return [...this.groups].filter(([, { mentionable }]) => mentionable).map(([id]) => id);
  }

  /** Those of the names in a text that count as mentions. */
  mentionedBy(token: Token, run: string, names: string[]) {
    if (!this.isRestricted(token)) return names;
    const list = this.lists.get(run);
    const authors = this.commentsSeenBy(token).map(({ author }) => author);
    const others = list ? this.audienceOf(run) : this.isGuest(token) ? [] : PEOPLE;
    const known = [...authors, ...others, ...(list ?? []).map(({ group }) => group)];
    return names.filter((name) => known.includes(name));
  }

  /** Whether the token may learn that this person cannot be reached there. */
  isToldOf(token: Token, run: string, subject: string) {
    const isAuthor = this.commentsSeenBy(token).some(({ author }) => author === subject);
    return !this.isRestricted(token) || this.lists.has(run) || isAuthor;
  }

  isFollowing(subject: string, run: string) {
    return this.follows.some((follow) => follow.run === run && follow.subject === subject);
  }

  addComment(id: string, run: string, author: string, mentions: string[]) {
    const groups = this.mentionableGroups().filter((group) => mentions.includes(group));
    const isCalled = (subject: string) =>
      mentions.includes(subject) ||
      groups.some((group) => this.groups.get(group)?.members.has(subject)) ||
      this.isFollowing(subject, run);
    const told = this.audienceOf(run).filter((subject) => subject !== author && isCalled(subject));
    this.comments.push({ id, run, author, told });
    this.everWritten.push({ id, run, author, told });
  }
}
