import { expect, it } from "vitest";
import { pastedFiles } from "./pasted-files.ts";

const png = (name = "image.png") => new File(["x"], name, { type: "image/png" });
const IMG = '<meta charset="utf-8"><img src="https://example.com/a.png" alt="A cat">';

it.for([
  ["a screenshot", [png()], "", "", 1],
  ["spreadsheet cells", [png()], "1\t2\r\n", "<table><tr><td>1</td><td>2</td></tr></table>", 0],
  ["cells without HTML", [png()], "1\t2", "", 0],
  ["a cell that reads like the picture's name", [png()], "image.png", "<table><td>image.png</td></table>", 0],
  ["a word processor's text around a picture", [png()], "See this", `<p>See this</p>${IMG}`, 0],
  ["a chart from a spreadsheet", [png()], "\r\n", "", 1],
  ["an image from a web page", [png()], "", IMG, 1],
  ["the same with its address", [png()], "https://example.com/a.png", IMG, 1],
  ["a file from Finder", [png("loss.png")], "loss.png", "", 1],
  ["the same without its extension", [png("loss.png")], "loss", "", 1],
  ["the same with a decomposed accent", [png("caf\u00e9.png")], "cafe\u0301.png", "", 1],
  ["a file by its path", [png("a b.png")], "/home/ana/a b.png", "", 1],
  ["a file by its URL", [png("a b.png")], "file:///home/ana/a%20b.png", "", 1],
  ["several files", [png("a.png"), png("b.png")], "a\rb", "", 2],
  ["a file that is no image", [new File(["x"], "a.pdf")], "A report", "", 1],
  ["text alone", [], "Hello", "", 0],
] as const)("takes the right files from %s", ([, files, text, html, count]) => {
  const getData = (type: string) => (type === "text/html" ? html : text);
  expect(pastedFiles({ files, getData })).toHaveLength(count);
});
