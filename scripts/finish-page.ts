import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";
import { counter, groupBy } from "../src/base/collections.ts";
import { withContentSecurityPolicy } from "./content-security-policy.ts";
import { packScript } from "./pack-script.ts";

/** Where Vite is told to list the licences of the code that it bundled. */
export const LICENCES_FILE = "page-licences.json";

/** Packs the script, adds the licences and the policy, and writes the page's SHA-256 beside it. */
export function finishPage(): Plugin {
  return {
    name: "finish-page",
    // Once the page is on disk, because its scripts are inlined at the very end of bundling.
    writeBundle({ dir = "dist" }: { dir?: string }): void {
      const [page, theirs] = [join(dir, "index.html"), join(dir, LICENCES_FILE)];
      const licences = [
        readFileSync("LICENSE", "utf8"),
        ...noticesOf(JSON.parse(readFileSync(theirs, "utf8"))),
      ].join("\n\n");
      const packed = packScript(readFileSync(page, "utf8"));
      const html = withContentSecurityPolicy(withLicences(packed.html, licences), packed.scripts);
      writeFileSync(page, html);
      writeFileSync(`${page}.sha256`, `${createHash("sha256").update(html).digest("hex")}  index.html\n`);
      rmSync(theirs);
    },
  };
}

function withLicences(html: string, licences: string): string {
  const end = html.lastIndexOf("</head>");
  const text = licences.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return `${html.slice(0, end)}<template hidden id="licences">${text}</template>\n  ${html.slice(end)}`;
}

/** Each licence text once, below the packages that it is for. */
function noticesOf(packages: { name: string; version: string; text?: string }[]): string[] {
  const unlicensed = packages.find(({ text }) => !text);
  if (unlicensed) throw new Error(`${unlicensed.name} comes with no licence text to carry.`);
  const notices = [...groupBy(packages, ({ text }) => text)].map(
    ([text, all]) => `${all.map(({ name, version }) => `=== ${name} ${version}`).join("\n")}\n\n${text}`,
  );
  return withoutRepeatedApacheTerms(notices);
}

/** Copies of this long licence differ in spacing and in the copyright notice after the terms, which stays. */
function withoutRepeatedApacheTerms(notices: string[]): string[] {
  const timesSeen = counter<string>();
  return notices.map((notice) =>
    notice.replace(/TERMS AND CONDITIONS FOR USE.*END OF TERMS AND CONDITIONS/s, (terms) =>
      timesSeen(terms.replace(/\s+/g, " ")) === 1
        ? terms
        : "(The terms are those of the same licence above.)",
    ),
  );
}
