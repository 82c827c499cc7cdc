import type { Receipt } from "@threadline/application";
import type { Change, Comment, NewChange } from "@threadline/domain";

export interface CommentRow {
  /** That of the change which created it. */
  seq: number;
  comment: Comment;
}

/** One workspace's rows. Stores share it as they share a database. */
export class Workspace {
  readonly changes: Change[] = [];
  readonly comments = new Map<string, CommentRow>();
  readonly receipts = new Map<string, Receipt>();

  append(change: NewChange): number {
    return this.changes.push({ ...structuredClone(change), seq: this.changes.length + 1 });
  }
}

export class Workspaces {
  readonly #byName = new Map<string, Workspace>();

  of(name: string): Workspace {
    const workspace = this.#byName.get(name) ?? new Workspace();
    this.#byName.set(name, workspace);
    return workspace;
  }
}
