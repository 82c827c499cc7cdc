export interface Random {
  /** From 0 up to, but not including, 1. */
  fraction(): number;
  pick<T>(items: readonly T[]): T;
}

/** A Lehmer generator, so that every run and both sides get the same data. The seed is a positive integer. */
export function seededRandom(seed: number): Random {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  const fraction = () => {
    state = (state * 48_271) % modulus;
    return state / modulus;
  };
  return { fraction, pick: <T>(items: readonly T[]) => items[Math.floor(fraction() * items.length)] as T };
}

export function pickDistinct<T>(items: readonly T[], count: number, random: Random): T[] {
  const picked = new Set<T>();
  while (picked.size < Math.min(count, items.length)) picked.add(random.pick(items));
  return [...picked];
}
