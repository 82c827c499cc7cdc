import { css } from "../dom.ts";

export const presenceStyles = css`
  threadline-busy-line, threadline-faces { display: contents; }
  /* The last line of a run may reach past its edge. */
  ol.skippable { overflow-clip-margin: 10px; }
  .busy { position: relative; z-index: 1; display: flex; align-items: center; gap: 4px; height: 0; padding-inline: 36px 14px; }
  .timeline > .card > * > .busy { padding-inline: 8px; }
  @container (max-width: 480px) { .busy { padding-inline: 8px; } }
  .busy p {
    display: flex; align-items: center; gap: 6px; min-width: 0; padding-inline: 7px 9px; border: 1px solid var(--_border); border-radius: 1em;
    background: var(--_surface); color: var(--_muted); font-size: 0.86em; line-height: 1.35; white-space: nowrap;
  }
  .busy .name { flex: none; max-width: min(12em, 25cqi); color: var(--_text); }
  .busy .others { flex: none; }
  .busy i { flex: none; width: 6px; height: 6px; border-radius: 50%; background: var(--_accent); animation: breathe 1.4s infinite; }

  .faces { display: flex; align-items: center; padding: 0 4px; border-radius: 16px; }
  .faces:is(:hover, [aria-expanded="true"]) { background-image: linear-gradient(var(--_wash) 0 0); }
  .face { position: relative; flex: none; }
  .faces .avatar { width: 26px; height: 26px; font-size: 10.5px; box-shadow: 0 0 0 1.5px var(--_surface); }
  .faces .face + .face { margin-inline-start: -2px; }
  .face.agent .avatar { border-radius: 7px; }
  .face.agent::after {
    position: absolute; z-index: 1; inset-inline-end: -1px; bottom: -3px; width: 9px; height: 9px; border: 1.5px solid var(--_surface);
    border-radius: 2px; background: var(--_accent); content: ""; rotate: 45deg;
  }
  .more { padding-inline: 6px 4px; color: var(--_muted); font-size: 0.9em; font-weight: 550; font-variant-numeric: tabular-nums; }
  .people { width: 260px; overflow-y: auto; }
  .people:focus-visible { outline: 2px solid var(--_accent); }
  .people ul { padding: 0; list-style: none; }
  .people > p, .people li { padding: 5px 8px; }
  .people li .note { margin-inline-start: 30px; }
`;
