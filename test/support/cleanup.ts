import { afterAll } from "vitest";

const steps: (() => unknown)[] = [];

/** Undoes a set-up when the test file ends, last first. */
export function cleanUp(step: () => unknown) {
  steps.push(step);
}

afterAll(async () => {
  for (const step of steps.reverse()) await step();
});
