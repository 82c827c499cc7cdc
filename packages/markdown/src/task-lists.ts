import type { MarkdownIt, StateCore } from "markdown-it";

const BOX = /^\[([ xX])\][ \t]+/;

export function taskLists(md: MarkdownIt): void {
  // Before inline parsing, which could read "[x]" as a reference link.
  md.core.ruler.before("inline", "task_lists", findBoxes);
  md.renderer.rules.task_open = () => '<input type="checkbox" disabled aria-label="To do"> ';
  md.renderer.rules.task_done = () => '<input type="checkbox" disabled checked aria-label="Done"> ';
}

function findBoxes(state: StateCore): void {
  state.tokens.forEach((item, index) => {
    if (item.type !== "list_item_open" || state.tokens[index + 1]?.type !== "paragraph_open") return;
    const text = state.tokens[index + 2];
    const box = text?.content.match(BOX);
    if (!text || !box) return;
    item.attrSet("class", "task");
    text.content = text.content.slice(box[0].length);
    text.children = [new state.Token(box[1] === " " ? "task_open" : "task_done", "input", 0)];
  });
}
