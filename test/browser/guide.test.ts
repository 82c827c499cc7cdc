import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { build } from "esbuild";
import { expect, it as itWithoutBrowser } from "vitest";
import { SECRET } from "../support/server.ts";
import { bodies, button, commentBox, it, newTab, write } from "./support/browser.ts";
import { example } from "./support/examples.ts";
import { useHost } from "./support/host.ts";

const { team: t, server, site } = await useHost();
const guide = (language: string) => example("docs/web.md", language, server.url);
const serve = (path: string, type: string, text: string) => site.files.set(path, { type, text: () => text });

async function signInAna() {
  const script = `${guide("js")}; console.log(await threadlineToken({ id: "ana", name: "Ana", teamId: "${t.workspace}" }))`;
  const env = { THREADLINE_SECRET: SECRET };
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], { env });
  serve("/threadline-token", "text/plain", stdout.trim());
}

async function followMention(path: string, resourceId: string) {
  await signInAna();
  const page = await newTab();
  await page.goto(site.origin + path);
  await write(commentBox(page), "Hi");
  await bodies(page).toEqual(["Hi"]);
  await t.post({ resourceId, body: "Look, @ana" });
  await button(page, "Notifications, 1 unread").click();
  await button(page, /mentioned you/).click();
  await page.locator("article:focus").getByText("Look, @Ana").waitFor();
  return page;
}

it("works in plain HTML as the guide says", async () => {
  serve("/runs/42", "text/html", `<!doctype html>${guide("html")}`);
  expect((await followMention("/runs/42", "42")).url()).toContain("/runs/42#comment-");
});

it("works as the README says", async () => {
  serve("/readme", "text/html", `<!doctype html>${example("README.md", "html", server.url)}`);
  await signInAna();
  await t.post({ resourceId: "42", body: "Hello" });
  const page = await newTab();
  await page.goto(`${site.origin}/readme`);
  await bodies(page).toEqual(["Hello"]);
});

it("works in React as the guide says", async () => {
  const contents = `${guide("jsx")}
    import { StrictMode } from "react";
    import { createRoot } from "react-dom/client";
    createRoot(document.querySelector("main")).render(<StrictMode><Discussion runId="42" /></StrictMode>);`;
  const stdin = { contents, loader: "jsx", resolveDir: process.cwd() } as const;
  const { outputFiles } = await build({ stdin, bundle: true, jsx: "automatic", format: "esm", write: false });
  serve("/react.js", "text/javascript", outputFiles[0].text);
  serve("/react", "text/html", '<!doctype html><main></main><script type="module" src="/react.js"></script>');
  await bodies(await followMention("/react", "43")).toEqual(["Look, @Ana"]);
});

itWithoutBrowser("types the elements for React's JSX", async () => {
  const flags = "--ignoreConfig --noEmit --strict --module nodenext --jsx react-jsx".split(" ");
  const compiling = promisify(execFile)("node_modules/.bin/tsc", [...flags, "test/browser/support/react-props.tsx"]);
  expect(await compiling.catch((error) => error.stdout)).toEqual({ stdout: "", stderr: "" });
});
