import { type RefObject, useEffect } from "react";
import { useSteadyCallback } from "./latest.ts";

export function useListener<Type extends keyof HTMLElementEventMap>(
  target: RefObject<HTMLElement | null>,
  type: Type,
  listener: ((event: HTMLElementEventMap[Type]) => void) | undefined,
): void {
  const steady = useSteadyCallback(listener);
  useEffect(() => {
    if (!steady) return;
    const listening = new AbortController();
    target.current?.addEventListener(type, steady, { signal: listening.signal });
    return () => listening.abort();
  }, [target, type, steady]);
}
