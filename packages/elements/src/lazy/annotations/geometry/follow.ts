const EVENTS = ["scroll", "resize", "load", "transitionrun", "animationstart"];
/** A script's animation, or a change of a stylesheet, moves things without any event. */
const LOOK_EVERY_MS = 400;

/** Calls `lay` in each frame while things may be moving. It says whether any has. Returns the way to ask for a frame. */
export function follow(content: Element, signal: AbortSignal, lay: () => boolean): () => void {
  let isDue = false;
  const look = (): void => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      if (!signal.aborted && lay()) look();
    });
  };
  // These events do not leave a shadow root.
  for (const root of [window, content.getRootNode()]) {
    for (const type of EVENTS) root.addEventListener(type, look, { capture: true, passive: true, signal });
  }
  const changes = new MutationObserver(look);
  changes.observe(content, { subtree: true, childList: true, characterData: true, attributes: true });
  const sizes = new ResizeObserver(look);
  sizes.observe(content);
  const timer = setInterval(look, LOOK_EVERY_MS);
  signal.addEventListener("abort", () => {
    changes.disconnect();
    sizes.disconnect();
    clearInterval(timer);
  });
  return look;
}
