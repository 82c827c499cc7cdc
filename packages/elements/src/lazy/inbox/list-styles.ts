import { css } from "../dom.ts";

export const listStyles = css`
  ul { max-height: 480px; padding: 4px; overflow-y: auto; list-style: none; }
  li { display: flex; align-items: start; justify-content: center; border-radius: 6px; }
  li[part]:hover { background: var(--_wash); }
  .open { display: grid; flex: 1; grid-template-columns: auto minmax(0, 1fr); gap: 1px 10px; padding: 9px 10px; border-radius: 6px; color: var(--_muted); text-align: start; outline-offset: -2px; }
  .open .avatar { grid-row: span 3; }
  .open > :not(.avatar) { grid-column: 2; }
  q { padding-inline-start: 8px; border-inline-start: 2px solid #e0a800; font-size: 0.93em; }
  .who { display: flex; gap: 4px; white-space: nowrap; }
  .preview { display: -webkit-box; overflow: hidden; overflow-wrap: anywhere; -webkit-box-orient: vertical; -webkit-line-clamp: 2; }
  .where { display: flex; gap: 4px; }
  .where .meta { font-size: inherit; }
  li .tool { flex: none; margin: 6px 4px; }
  [part~="unread"] :is(.name, .preview) { color: var(--_text); }
  [part~="unread"] .tool .icon { fill: var(--_accent); stroke: var(--_accent); stroke-width: 3; }
`;
