// Rewrites the table in docs/architecture.md of what an auditor has to read: the fenced code and all that it imports.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { groupBy } from "../src/base/collections.ts";
import { formatNumber } from "../src/base/text.ts";
import { importsOf, readSources } from "./imports.ts";
import { decidingFiles } from "./layers.ts";

const PAGE = "docs/architecture.md";
const TABLE = /(?<=<!-- deciding files -->\n)[\s\S]*(?=<!-- end -->)/;
/** These are listed file by file, because `SUPPORTED` is decided in them. */
const SPELLED_OUT = /^(trust|evidence\/case)/;

const linesIn = (file: string): number => readFileSync(`src/${file}`, "utf8").split("\n").length - 1;

const files = decidingFiles(importsOf(readSources())).filter((file) => file.endsWith(".ts"));
const folderOf = (file: string): string =>
  SPELLED_OUT.test(file) ? dirname(file) : (/^(evidence\/)?[^/]+/.exec(file)?.[0] ?? "");
const rows = [...groupBy(files, folderOf)]
  .sort(([a], [b]) => Number(SPELLED_OUT.test(b)) - Number(SPELLED_OUT.test(a)))
  .map(([folder, inside]) => {
    const total = formatNumber(inside.reduce((sum, file) => sum + linesIn(file), 0));
    const names = SPELLED_OUT.test(folder)
      ? inside.map((file) => `${basename(file, ".ts")} ${linesIn(file)}`).join(", ")
      : `${inside.length} files`;
    return `| \`${folder}/\` | ${total} | ${names} |`;
  });
const table = ["", "| Folder | Lines | Files |", "| --- | --- | --- |", ...rows, "", ""].join("\n");
writeFileSync(PAGE, readFileSync(PAGE, "utf8").replace(TABLE, table));
