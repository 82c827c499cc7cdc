import { unavailable } from "@threadline/domain";

/** Gives up on `work` after the timeout, even if it ignores its signal. `allow` starts a longer wait in place of that. */
export async function withDeadline<Result>(
  timeoutMs: number | undefined,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal | undefined, allow: (timeouts: number) => void) => Promise<Result>,
): Promise<Result> {
  if (timeoutMs === undefined) return work(signal, () => {});
  const deadline = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isOver = false;
  const allow = (timeouts: number): void => {
    clearTimeout(timer);
    if (isOver || timeouts === Infinity) return;
    timer = setTimeout(() => deadline.abort(unavailable("No answer came in time.")), timeouts * timeoutMs);
  };
  const passed = new Promise<never>((_resolve, reject) => {
    deadline.signal.onabort = () => reject(deadline.signal.reason);
  });
  allow(1);
  try {
    return await Promise.race([passed, work(AbortSignal.any([deadline.signal, ...(signal ? [signal] : [])]), allow)]);
  } finally {
    isOver = true;
    clearTimeout(timer);
  }
}
