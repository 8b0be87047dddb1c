// Renders the reviewer's and the records office's pages of docs/ into the page, for a laptop that has nothing else.
import { readFileSync } from "node:fs";
import { Marked, type Renderer, type Tokens } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import type { Plugin } from "vite";
import type { ManualPage } from "../src/app/manual/page.ts";

const MODULE = "virtual:manual";

/** In the order of the manual's contents. The pages for programmers stay out. */
export const MANUAL_FILES: string[] = [
  "reviewing.md",
  "workbench.md",
  "queue.md",
  "trust.md",
  "custody.md",
  "rulebooks.md",
  "patterns.md",
  "reason-codes.md",
  "inputs.md",
  "other-evidence.md",
  "records-office.md",
  "recording.md",
];

/** `file` is the page's own name. A link that leads out of the manual becomes plain text, and pictures stay out. */
export function renderPage(file: string, markdown: string): ManualPage {
  const marked = new Marked(gfmHeadingId({ prefix: "manual-" }), {
    renderer: {
      image: (): string => "",
      // Docs hold no HTML, so this is a placeholder such as <case id>.
      html: ({ text }: Tokens.HTML | Tokens.Tag): string => text.replaceAll("<", "&lt;"),
      link(this: Renderer, { href, tokens }: Tokens.Link): string {
        const [target, heading = ""] = href.split("#");
        const text = this.parser.parseInline(tokens);
        const page = target || file;
        return MANUAL_FILES.includes(page) ? `<a href="#/${page}/${heading}">${text}</a>` : text;
      },
    },
  });
  const html = marked.parse(markdown, { async: false });
  const [title, ...sections] = [...html.matchAll(/<h[12] id="manual-(.*?)">(.*?)<\/h[12]>/g)].map(
    ([, id = "", label = ""]) => ({ id, label }),
  );
  if (!title) throw new Error(`docs/${file} has no title.`);
  const link = (id: string, label: string): string => `<a href="#/${file}/${id}">${label}</a>`;
  return {
    file,
    titleLink: link("", title.label),
    sectionLinks: sections.map(({ id, label }) => link(id, label)).join(""),
    // The dialog's own title is of level 2, so the page's headings come below that.
    html: html.replace(/(?<=<\/?h)[1-4]\b/g, (level) => String(Number(level) + 2)),
  };
}

export function manual(): Plugin {
  return {
    name: "manual",
    resolveId: (id: string): string | undefined => (id === MODULE ? `\0${MODULE}` : undefined),
    load(id: string): string | undefined {
      if (id !== `\0${MODULE}`) return undefined;
      const pages = MANUAL_FILES.map((file) => renderPage(file, readFileSync(`docs/${file}`, "utf8")));
      return `export default ${JSON.stringify(pages)}`;
    },
  };
}
