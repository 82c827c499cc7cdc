import { css } from "lit";

export const inboxStyles = css`
  :host { display: inline-flex; vertical-align: middle; }
  .bell { position: relative; width: 32px; height: 32px; }
  .bell .icon { width: 18px; height: 18px; }
  .count {
    position: absolute; top: -1px; inset-inline-start: 16px; min-width: 16px; padding: 0 4px; border-radius: 8px;
    background: var(--_accent); color: var(--_on-accent); font-size: 10px; font-weight: 650; line-height: 16px;
  }
  .popup { display: flex; flex-direction: column; width: 380px; padding: 0; }
  .top { flex: none; gap: 2px; height: 44px; padding-inline: 14px 6px; border-bottom: 1px solid var(--_border); }
  .popup > .note { padding: 8px 14px 0; }
  h2 { font-size: 1em; font-weight: 600; }
  threadline-inbox-list { display: contents; }
  /* As tall as the sign of loading that comes next. */
  threadline-inbox-list:not(:defined) { display: grid; place-items: center; height: 88px; }
`;
