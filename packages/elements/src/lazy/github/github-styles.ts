import { css } from "../dom.ts";

export const githubStyles = css`
  .mirrored { border-style: dashed; box-shadow: none; }
  :is([data-state="open"], [data-state="opened"], [data-state="approved"]) { color: light-dark(#1a7f45, #5fd08c); }
  [data-state="merged"] { color: light-dark(#7a44d6, #bb9aff); }
  :is([data-state="closed"], [data-state="changes_requested"]) { color: var(--_danger); }
  threadline-github-links { display: contents; }
  threadline-github-links > :not(.quiet) { width: 100%; }
  threadline-github-links > .quiet { margin-inline-end: auto; }
  threadline-github-links input { height: 32px; padding: 0 10px; }
  .linked { min-height: 40px; padding-inline: 17px 8px; }
  .linked > .row { gap: 6px; font-size: 0.93em; font-weight: 500; }
  .linked a { color: inherit; text-decoration: none; }
  .linked a:hover { text-decoration: underline; }
  [part="github-transfer"] a { color: var(--_accent); }

  @container (max-width: 480px) {
    .linked > .meta { visibility: hidden; width: 0; }
  }
`;
