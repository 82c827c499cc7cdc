import { setTimeout as sleep } from "node:timers/promises";

export async function until(what: string, isSo: () => boolean | Promise<boolean>, patienceMs = 30_000): Promise<void> {
  const deadline = performance.now() + patienceMs;
  while (!(await isSo())) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting until ${what}.`);
    await sleep(10);
  }
}
