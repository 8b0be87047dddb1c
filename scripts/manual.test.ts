import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import { expect, test } from "vitest";
import { USAGE } from "../src/cli/usage.ts";
import * as library from "../src/index.ts";
import { OLDEST_BROWSERS } from "./browsers.ts";
import { renderPage } from "./manual.ts";

const read = (path) => readFileSync(path, "utf8");

test("a page keeps its links within the manual, and nothing that would need another file", () => {
  const markdown =
    "# Trust\n## A `root`\n[here](#a-root) [there](inputs.md) [out](speed.md) ![x](a.png) <case id>";
  expect(renderPage("trust.md", markdown)).toEqual({
    file: "trust.md",
    titleLink: '<a href="#/trust.md/">Trust</a>',
    sectionLinks: '<a href="#/trust.md/a-root">A <code>root</code></a>',
    html:
      '<h3 id="manual-trust">Trust</h3>\n<h4 id="manual-a-root">A <code>root</code></h4>\n' +
      '<p><a href="#/trust.md/a-root">here</a> <a href="#/inputs.md/">there</a> out  &lt;case id></p>\n',
  });
});

test("every link in the README, the changelog and docs/ leads to a file that the package ships, and to a heading there", () => {
  const shipped = ["README.md", "LICENSE", ...JSON.parse(read("package.json")).files];
  const htmlOf = (path) => new Marked(gfmHeadingId()).parse(read(path));
  const pages = ["README.md", "CHANGELOG.md", ...readdirSync("docs").map((name) => `docs/${name}`)];
  const dead = pages
    .filter((page) => page.endsWith(".md"))
    .flatMap((page) =>
      [...htmlOf(page).matchAll(/<(?:a href|img src)="(?!https?:)([^"#]*)#?([^"]*)"/g)]
        .filter(([, file, heading]) => {
          const path = file ? posix.join(posix.dirname(page), file) : page;
          const isShipped = shipped.some((entry) => path.startsWith(entry)) && existsSync(path);
          return !isShipped || (heading && !htmlOf(path).includes(`id="${heading}"`));
        })
        .map(([link]) => `${page}: ${link}`),
    );
  expect(dead).toEqual([]);
});

test("the manual names the browsers that the page is built for", () => {
  expect(read("docs/workbench.md")).toContain(OLDEST_BROWSERS);
});

test("the reference names every command and flag of the help, and every function of the library", () => {
  const names = [...USAGE.match(/caseverify [a-z-]+|--[a-z-]+/g), ...Object.keys(library)];
  const reference = read("docs/interfaces.md");
  expect(names.filter((name) => !new RegExp(`${name}(?![\\w-])`).test(reference))).toEqual([]);
});
