import type { Anchor } from "@threadline/domain";
import type { Placement } from "@threadline/store";
import { inSlices } from "../slices.ts";
import { setBounds } from "../text/page-text.ts";
import { type Finding, findPlaces } from "./find-places.ts";

/** A range is live, so it moves with the user's typing until the next search. */
export type Found = Placement & { target?: Range | Element };

/** After a search it waits this many times as long, so that content that never stops changing stays responsive. */
const REST = 3;
/** Typing is answered by one search this much later, and not by one for each key. */
const TYPING_MS = 500;

/** Keeps anchors placed while the host changes its content. */
export class Placer {
  /** By the anchor's key. */
  found: ReadonlyMap<string, Found> = new Map();
  readonly #content: Element;
  readonly #signal: AbortSignal;
  readonly #onFound: () => void;
  #anchors = new Map<string, Anchor>();
  #isStale = false;
  #isAtWork = false;
  #afterTyping?: number;

  constructor(content: Element, signal: AbortSignal, onFound: () => void) {
    this.#content = content;
    this.#signal = signal;
    this.#onFound = onFound;
    const changes = new MutationObserver((records) => this.#onChanges(records));
    changes.observe(content, { subtree: true, childList: true, characterData: true, attributes: true });
    // A media query, or a tab around the content, shows and hides without changing it.
    const sizes = new ResizeObserver(this.#search);
    sizes.observe(content);
    signal.addEventListener("abort", () => {
      changes.disconnect();
      sizes.disconnect();
      clearTimeout(this.#afterTyping);
    });
  }

  want(anchors: Map<string, Anchor>): void {
    const isSame = anchors.size === this.#anchors.size && [...anchors.keys()].every((key) => this.#anchors.has(key));
    if (isSame) return;
    this.#anchors = anchors;
    void this.#search();
  }

  #onChanges(records: MutationRecord[]): void {
    const isTyping = records.every(
      ({ type, target }) => type === "characterData" && target.parentElement?.isContentEditable,
    );
    if (!isTyping) return void this.#search();
    this.#afterTyping ??= setTimeout(() => {
      this.#afterTyping = undefined;
      void this.#search();
    }, TYPING_MS);
  }

  readonly #search = async (): Promise<void> => {
    this.#isStale = true;
    if (this.#isAtWork || (this.#anchors.size === 0 && this.found.size === 0)) return;
    this.#isAtWork = true;
    for (let wasDoubted = false; this.#isStale; ) {
      this.#isStale = false;
      const started = performance.now();
      const findings = await inSlices(findPlaces(this.#content, this.#anchors), this.#signal);
      if (!findings) return;
      // A redraw in the middle of a search hides text from it, so what it has lost gets a second search.
      const isDoubted: boolean = this.#isStale && !wasDoubted;
      wasDoubted = isDoubted;
      this.#keep(findings, isDoubted);
      await new Promise((resolve) => setTimeout(resolve, (performance.now() - started) * REST));
    }
    this.#isAtWork = false;
  };

  #keep(findings: Map<string, Finding>, isDoubted: boolean): void {
    const found = new Map<string, Found>();
    for (const key of this.#anchors.keys()) {
      const [finding, before] = [findings.get(key), this.found.get(key)];
      const now = finding && (finding.target || !isDoubted) ? withLiveTarget(finding, before) : before;
      if (now) found.set(key, now);
    }
    this.found = found;
    this.#onFound();
  }
}

function withLiveTarget({ target, ...placement }: Finding, before: Found | undefined): Found {
  if (!target || target instanceof Element) return { ...placement, target };
  const range = before?.target instanceof Range ? before.target : new Range();
  const isCurrent =
    target.startOffset <= (target.startContainer as Text).length &&
    target.endOffset <= (target.endContainer as Text).length;
  return { ...placement, target: isCurrent ? setBounds(range, target) : range };
}
