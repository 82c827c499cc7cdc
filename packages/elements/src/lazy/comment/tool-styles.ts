import { css } from "../dom.ts";

export const toolStyles = css`
  .tools { justify-content: end; display: flex; margin-inline-end: -6px; }
  /* The buttons stay for keyboards. Their icons are left out, and not made clear, which spares laying them out. */
  @media (hover: hover) { .comment:not(:hover, :focus-within) .tools .tool > .icon { display: none; } }
  .emoji { display: flex; flex-direction: column; width: 250px; height: 280px; padding: 0; }
  .emoji input { padding: 9px 12px; border: 0; border-bottom: 1px solid var(--_border); background: none; outline: 2px solid transparent; }
  .choices { padding: 4px; overflow-y: auto; scrollbar-width: thin; }
  .choices div { display: grid; grid-template-columns: repeat(6, 1fr); font-size: 20px; }
  .choices button { height: 36px; border-radius: 6px; outline-offset: -2px; }
  .choices button:hover, input:focus + .choices [tabindex="0"] { background: var(--_wash); }
  .emoji .note { text-align: center; }
`;
