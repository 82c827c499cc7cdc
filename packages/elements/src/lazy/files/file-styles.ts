import { css } from "../dom.ts";

export const fileStyles = css`
  .picture, .file { position: relative; border-radius: 8px; }
  .picture { overflow: hidden; cursor: zoom-in; }
  .picture::after { position: absolute; inset: 0; border: 1px solid color-mix(in srgb, var(--_text) 12%, transparent); border-radius: inherit; content: ""; }
  .picture > bdi { position: absolute; inset: 50% 8px auto; translate: 0 -50%; }
  .picture > :not([data-failed]) + bdi { display: none; }
  threadline-preview, threadline-preview img { position: absolute; inset: 0; width: 100%; height: 100%; }
  threadline-preview img { object-fit: scale-down; animation: appear 0.15s; }
  @keyframes appear { from { opacity: 0; } }

  .file { display: grid; grid-template: auto auto / auto minmax(0, 1fr) auto; align-content: center; column-gap: 10px; padding: 6px 8px 6px 7px; border: 1px solid var(--_border); background: none; font-size: 0.93em; line-height: 1.35; text-align: start; }
  button.file { height: 52px; padding-inline-end: 12px; }
  button.file:hover { background: var(--_wash); }
  .file > bdi { grid-area: 1 / 2; justify-self: start; max-width: 100%; font-weight: 500; }
  .file > .meta { grid-area: 2 / 2; line-height: inherit; font-variant-numeric: tabular-nums; }
  .file > :is(.row, .icon) { grid-area: 1 / 3 / 3; align-self: center; gap: 0; color: var(--_muted); }
  .thumb { position: relative; display: grid; grid-area: 1 / 1 / 3; align-self: center; place-items: center; width: 36px; height: 36px; overflow: hidden; border-radius: 5px; background: var(--_wash); color: var(--_muted); }
  .thumb img { background: var(--_surface); object-fit: cover; }
  div.file > .meta { white-space: normal; overflow-wrap: anywhere; }
  :is([data-status="failed"], [data-status="lost"]) { border-color: color-mix(in srgb, var(--_danger) 45%, transparent); }
  :is([data-status="failed"], [data-status="lost"]) > .meta, .file > .problem { color: var(--_danger); }
  .file progress { position: absolute; inset: auto 7px 2px; width: calc(100% - 14px); height: 2px; border: 0; background: var(--_border); appearance: none; }
  .file progress::-webkit-progress-bar { background: none; }
  .file progress::-webkit-progress-value { background: var(--_accent); transition: width 0.15s; }
  .file progress::-moz-progress-bar { background: var(--_accent); }
  @container (max-width: 480px) { .file { width: 100%; } }

  .viewer { --_text: #f4f4f6; --_muted: #b4b6bf; --_wash: #ffffff24; --_accent: #9aa2ff; width: 100%; max-width: none; height: 100%; max-height: none; margin: 0; padding: 0; overflow: hidden; border: 0; background: #0d0e11f2; color: var(--_text); color-scheme: dark; overscroll-behavior: contain; backdrop-filter: blur(8px); }
  .viewer[open] { display: grid; grid-template: auto minmax(0, 1fr) / minmax(0, 1fr); animation: appear 0.12s; }
  .viewer > .row { gap: 4px; padding: 6px 8px; padding-inline-start: 16px; }
  .viewer .tool { flex: none; width: 40px; height: 40px; }
  .viewer > .tool { position: absolute; top: 50%; border-radius: 50%; background-color: #26272ccc; color: var(--_text); }
  .viewer > .tool:dir(rtl) { scale: -1 1; }
  .previous { inset-inline-start: 8px; }
  .next { inset-inline-end: 8px; }
  .viewer > [role="alert"] { position: absolute; inset: auto 0 0; padding: 12px; background: #26272c; text-align: center; }
  .viewer > [role="alert"]:empty { padding: 0; }
  .stage { container-type: size; display: flex; padding: 0 min(4vw, 56px) min(4vw, 24px); overflow: auto; outline: 0; overscroll-behavior: contain; touch-action: pan-y pinch-zoom; }
  .stage img { flex: none; width: min(100cqw, 100cqh * var(--_ratio), var(--_width)); height: auto; margin: auto; background: center / contain no-repeat; color: transparent; cursor: zoom-in; }
  .stage.zoomed { touch-action: auto; }
  .zoomed img { width: var(--_width); cursor: zoom-out; }
`;
