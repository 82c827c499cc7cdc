const steps: (() => unknown)[] = [];

/** Undoes a set-up when the test file ends, last first. */
export function cleanUp(step: () => unknown) {
  steps.push(step);
}

export async function undoSetUps() {
  for (const step of steps.splice(0).reverse()) await step();
}
