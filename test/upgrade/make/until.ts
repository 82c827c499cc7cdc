import { setTimeout } from "node:timers/promises";

export async function until(isDone: () => Promise<boolean>): Promise<void> {
  for (let tries = 0; tries < 600; tries += 1) {
    if (await isDone()) return;
    await setTimeout(50);
  }
  throw new Error(`This never came true: ${isDone}`);
}
