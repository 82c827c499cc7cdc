import { css } from "lit";

export const timelineStyles = css`
  /* A container has no width of its own. This gives it one where its parent shrinks to fit, and lets it be narrower. */
  :host { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; }
  .timeline { container-type: inline-size; contain-intrinsic-inline-size: 44em; display: flex; flex-direction: column; gap: 12px; outline: 0; }
  .timeline > ol { padding: 0; list-style: none; }
  .timeline > ol > li { border-radius: var(--_radius); outline-offset: -2px; scroll-margin: 12px; }
  .timeline > ol > li + li { margin-top: 12px; }
  ol.skippable { content-visibility: auto; contain-intrinsic-block-size: auto 2800px; }
  .card.skippable > threadline-comment { content-visibility: auto; contain-intrinsic-block-size: auto 90px; }
  .top { flex-wrap: wrap; justify-content: end; gap: 6px; }
  .pager { flex-wrap: wrap; justify-content: center; }
  .status { position: sticky; bottom: 8px; align-self: start; padding-inline: 8px; border: 1px solid var(--_border); background: var(--_surface); }
  [part="thread"] > :not(:first-child, .divider, .divider + *, .about + *) { border-top: 1px solid var(--_border); }
  threadline-follow-menu { display: contents; }

  threadline-unread-pointer { position: sticky; z-index: var(--threadline-z-index, 10); bottom: 16px; display: flex; justify-content: center; pointer-events: none; }
  threadline-unread-pointer:empty { display: none; }
  [part="unread-pointer"] { gap: 0; border-radius: 16px; background: var(--_accent); color: var(--_on-accent); box-shadow: 0 2px 10px #0003; font-size: 0.93em; font-weight: 550; white-space: nowrap; pointer-events: auto; }
  [part="unread-pointer"] button { display: flex; align-items: center; height: 30px; padding-inline: 14px 4px; border-radius: 16px; }
  [part="unread-pointer"] button + button { padding-inline: 4px 8px; }
  .tag.unread { border-color: transparent; background: var(--_tint); color: var(--_accent); }

  .strip, .fold { width: 100%; min-height: 42px; padding: 0 14px; color: var(--_muted); text-align: start; outline-offset: -2px; }
  .strip:not(.reply) { min-height: 34px; padding-inline-start: 44px; font-size: 0.93em; font-weight: 500; }
  :is(.strip, .fold):hover { color: var(--_text); }
  .reply { cursor: text; }
  .fold > .icon:first-child { margin-inline: 3px; color: light-dark(#1a7f45, #5fd08c); }
  .fold > .meta:not(.count) { color: var(--_text); font-size: inherit; font-weight: 500; line-height: inherit; }
  .fold[aria-expanded="true"] > .icon:last-child { rotate: 180deg; }
  .divider { display: flex; align-items: center; gap: 2px; margin-bottom: 10px; color: var(--_accent); font-size: 0.8em; font-weight: 600; }
  .divider span { padding-inline: 6px; }
  .divider::before, .divider::after { height: 1px; background: currentColor; content: ""; opacity: 0.5; }
  .divider::before { flex: 1; } .divider::after { width: 14px; }
  .card > .divider { height: 1px; margin: 0; }

  .event { display: flex; gap: 11px; padding: 2px 18px; color: var(--_muted); font-size: 0.93em; overflow-wrap: anywhere; }
  .event .icon { display: block; margin-top: 2px; }
  .event .name { color: var(--_text); }
  .event .meta { font-size: inherit; }
  .event .meta::before { content: "· "; }

  @container (max-width: 480px) {
    .fold .count { display: none; }
  }
`;
