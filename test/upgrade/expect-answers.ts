import { expect } from "vitest";
import { LAGGING } from "./cast.ts";
import { ask, type Exchange } from "./exchange.ts";
import { keepingKnownFields } from "./known-fields.ts";

const DIFFERENCES_SHOWN = 5;

/** Repeats the recorded requests, and holds each answer to the recorded one. */
export async function expectAnswers(url: string, exchanges: Exchange[]) {
  expect(exchanges).not.toEqual([]);
  const keepKnown = keepingKnownFields(exchanges);
  const differences: unknown[] = [];
  for (const { request, answer } of exchanges) {
    const askNow = async () => keepKnown(request.operation, await ask(url, request));
    const label = JSON.stringify(request);
    try {
      if (request.claims.workspace === LAGGING) await expect.poll(askNow, { message: label }).toEqual(answer);
      else expect(await askNow(), label).toEqual(answer);
    } catch (error) {
      differences.push(error);
    }
    if (differences.length === DIFFERENCES_SHOWN) break;
  }
  if (differences.length > 0) throw new AggregateError(differences, "Answers differ from the release's.");
}
