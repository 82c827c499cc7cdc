import { css } from "lit";

export const composerStyles = css`
  threadline-composer-view { display: block; }
  .composer { position: relative; display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; padding: 12px 10px 10px; border-radius: calc(var(--_radius) - 1px); }
  .composer:has(.field:focus-within) { box-shadow: 0 0 0 1px color-mix(in srgb, var(--_accent) 65%, transparent); }
  .content .composer { border: 1px solid var(--_border); }
  .composer > :is(.field, .body) { min-height: 1.5em; margin-inline: 4px; }
  .composer[data-drop]::after {
    position: absolute; inset: 0; display: grid; place-items: center; border: 1.5px dashed; border-radius: inherit; content: attr(data-drop);
    background: linear-gradient(var(--_tint) 0 0) var(--_surface); color: var(--_accent); font-weight: 500;
  }
  .composer > .row { gap: 4px; }
  @container (max-width: 480px) { .composer > .row { column-gap: 0; } }
  .composer :disabled { pointer-events: none; }
  /* Its room is kept until its buttons come with the editor. */
  .toolbar { display: flex; width: 104px; margin-inline-end: auto; }
  /* The unseen copy of the text gives the field its height. */
  .plain { display: grid; }
  .plain::after { max-height: 50vh; overflow: hidden; content: attr(data-text) " "; visibility: hidden; }
  .plain::after, textarea { grid-area: 1 / 1; white-space: pre-wrap; overflow-wrap: anywhere; }
  textarea { width: 100%; margin: 0; padding: 0; border: 0; background: none; resize: none; }
  .field :focus-visible { outline: 2px solid transparent; }
  ::placeholder { color: var(--_muted); opacity: 1; }
  /* Anything smaller makes a phone zoom in on focus. */
  @media (pointer: coarse) { .field, input { font-size: max(16px, 1em); } }
`;
