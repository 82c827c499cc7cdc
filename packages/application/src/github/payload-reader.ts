import type { Claim } from "@threadline/domain";

export interface Observation {
  /** Such as `webhook.issues`. */
  type: string;
  payload: unknown;
  seq: number;
}

export interface Reading {
  repositoryId?: number;
  /** The row that a REST read is about. */
  about?: Pick<Claim, "table" | "id">;
  claims: Claim[];
}

/** A payload that lacks what its type cannot do without. Trying again will not help. */
export class MalformedPayloadError extends Error {}

/** The one place that knows GitHub's payloads. */
export interface PayloadReader {
  /** Pure. A type that it does not know makes no claims. Throws {@link MalformedPayloadError}. */
  read(observation: Observation): Reading;
  /** The keys of the items and comments whose text the payload holds. Never throws. */
  textsIn(type: string, payload: unknown): string[];
  /** Removes those rows' text from the payload, in place. Its other claims stay the same. */
  scrub(type: string, payload: unknown, keys: ReadonlySet<string>): void;
}
