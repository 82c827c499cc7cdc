import { expect, test } from "vitest";
import { renderMarkdown } from "./index.ts";

const names = new Map([
  ["ana", "Ana"],
  ['"cy', "<b>Cy</b>"],
]);
const render = (source: string): string => renderMarkdown(source, names);
const link = (href: string, text: string): string =>
  `<a href="${href}" rel="noopener noreferrer nofollow" target="_blank">${text}</a>`;

test.each([
  ["`@ana` @ana", '<code>@ana</code> <span class="mention" data-subject="ana">@Ana</span>'],
  ['@"cy', '<span class="mention" data-subject="&quot;cy">@&lt;b&gt;Cy&lt;/b&gt;</span>'],
  ["`Map<K, V> && ok`", "<code>Map&lt;K, V&gt; &amp;&amp; ok</code>"],
  ["<img src=x onerror=y>", "&lt;img src=x onerror=y&gt;"],
  ["~~a~~\nb", "<s>a</s><br>\nb"],
  ["www.x.example/a, README.md", `${link("http://www.x.example/a", "www.x.example/a")}, README.md`],
  ["ops@x.example", link("mailto:ops@x.example", "ops@x.example")],
  ["![a *cat* @ana](https://x.example/c)", link("https://x.example/c", "a cat @ana")],
  ["![](https://x.example/c)", link("https://x.example/c", "https://x.example/c")],
  ["[![CI](https://x.example/c)](https://x.example)", link("https://x.example", "CI")],
])("%j is rendered", (source, html) => {
  expect(render(source)).toBe(`<p dir="auto">${html}</p>\n`);
});

test.each([
  ...["javascript:x()", "JaVaScRiPt:x()", "&#106;avascript:x()", "java&Tab;script&colon;x()", "vbscript:x"],
  ...["data:image/png;base64,AA", "ftp://x.example", "//x.example", "/path"],
])("a link to %s stays text", (url) => {
  expect(render(`[a](${url}) ![a](${url}) <${url}> [b]\n\n[b]: ${url}`)).not.toMatch(/<a|<img/);
});

test("table cells are aligned without a style attribute", () => {
  const html = render("|a|\n|-:|\n|1|");
  expect(html).toContain('<td align="right">');
  expect(html).not.toContain("style");
});

test("task lists have read-only boxes", () => {
  const html = render("- [ ] *a*\n- [x] b\n\n[x] c");
  expect(html).toContain('<li class="task"><input type="checkbox" disabled aria-label="To do"> <em>a</em></li>');
  expect(html).toContain('disabled checked aria-label="Done"> b');
  expect(html).toContain("[x] c");
});
