import type { Scope } from "../storage/scope.ts";
import type { Freeze } from "../storage/table-store.ts";

/** Takes a write out of its batch, to be decided again later. The rest of the batch goes on. */
export class Postponed extends Error {}

/** The write must wait for a large one to end. */
export class Frozen extends Postponed {
  readonly freeze: Freeze;

  constructor(freeze: Freeze) {
    super();
    this.freeze = freeze;
  }
}

/** The write would hold up its workspace, so it must freeze these scopes and run apart. */
export class TooLarge extends Postponed {
  readonly scopes: Scope[];

  constructor(scopes: Scope[]) {
    super();
    this.scopes = scopes;
  }
}
