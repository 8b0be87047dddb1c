// The built command line, run as users run it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { expect, onTestFinished, test } from "vitest";
import { renamed } from "../../fixtures/archives.ts";
import { bundleFile, draft, expectations, fixturePath, manifestFile } from "../../fixtures/cases.ts";
import { hostileBundle } from "../../fixtures/hostile.ts";
import { folderWith } from "../../fixtures/outside.ts";
import { CLI, caseverify } from "../support/command.ts";

const VALID = "more/valid-bound";
const bundle = (vector) => fixturePath(`case/${vector}.bundle.json`);
const manifest = (vector) => fixturePath(`case/${vector}.manifest.json`);

test.each([
  [0, "SUPPORTED", [bundle(VALID), "--manifest", manifest(VALID)]],
  [
    0,
    "SUPPORTED",
    [
      bundle(VALID),
      "--root",
      `sha256:${expectations[VALID].computed_root.toUpperCase()}`,
      "--case",
      "case-2026-0417",
    ],
  ],
  [1, "CASE_MISMATCH", [bundle(VALID), "--manifest", manifest(VALID), "--case", "another"]],
  [
    1,
    "MISSING_RECEIPT",
    [bundle("paper/01-valid-claim"), "--profile", fixturePath("case/profiles/healthcare-claim-receipt.json")],
  ],
  [3, "UNANCHORED", [bundle(VALID)]],
  [3, "was not used", [bundle(VALID), manifest(VALID)]],
  [2, "REJECTED", [bundle("more/orphan"), "absent.json"]],
])("exits %i and prints %s", (status, words, args) => {
  expect(caseverify(["verify", ...args])).toMatchObject({ status, stdout: expect.stringContaining(words) });
});

test.each([
  [[], "at least one"],
  [["absent.json"], "no such file"],
  [[manifest(VALID)], "no evidence"],
  [[bundle(VALID), "--nonsense"], "--nonsense"],
  [[bundle(VALID), "--root", "abc"], "has 3 digits"],
  [[bundle(VALID), "--case", "a", "--case", "b"], "more than once"],
  [[bundle(VALID), "--profile", "unheard-of"], "no profile “unheard-of”"],
  [[bundle(VALID), "--manifest", bundle(VALID)], "never vouches for itself"],
  [[bundle(VALID), "--as-of", "yesterday"], "not a time"],
])("--json prints a report even on an error: %j", (args, message) => {
  const { status, stdout } = caseverify(["verify", ...args, "--json"]);
  expect(status).toBe(2);
  expect(JSON.parse(stdout)).toMatchObject({
    format: "caseverify-report/1",
    errors: [{ message: expect.stringContaining(message) }],
  });
});

test("seal writes two files that verify, and never overwrites", () => {
  const folder = folderWith(draft(VALID), renamed("taken/manifest.json", manifestFile(VALID)));
  const { status, stdout } = caseverify(["seal", "draft.json", "--out", "out"], folder);
  const { case_merkle_root: root } = JSON.parse(readFileSync(join(folder, "out/manifest.json"), "utf8"));
  expect([status, stdout]).toEqual([0, expect.stringContaining(`root      ${root}`)]);
  expect(caseverify(["verify", "out/bundle.json", "--manifest", "out/manifest.json"], folder).status).toBe(0);
  expect(caseverify(["seal", "draft.json", "--out", "taken"], folder)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("never overwrites"),
  });
  expect(existsSync(join(folder, "taken/bundle.json"))).toBe(false);
});

test("a folder of evidence is verified against a folder of manifests", () => {
  const folder = folderWith(
    renamed("in/deep/a", bundleFile(VALID)),
    renamed("records/m", manifestFile(VALID)),
  );
  expect(caseverify(["verify", "in", "--manifest", "records"], folder).status).toBe(0);
});

test("hostile evidence stays text in the terminal, the JSON, the CSV and the HTML", () => {
  const hostile = hostileBundle();
  const folder = folderWith(hostile);
  const readable = caseverify(
    ["verify", hostile.name, "--csv", "q.csv", "--html", "r.html", "--with-payloads"],
    folder,
  );
  const json = caseverify(["verify", hostile.name, "--json"], folder);
  const [csv, html] = ["q.csv", "r.html"].map((name) => readFileSync(join(folder, name), "utf8"));
  expect(JSON.parse(json.stdout).results[0].subject).toContain("\x1b[2J");
  for (const output of [readable.stdout + readable.stderr, json.stdout, csv, html]) {
    expect(output).toContain("calc");
    for (const hidden of ["\x1b", "\x9b", "\u202e"]) expect(output).not.toContain(hidden);
  }
  expect(html).not.toMatch(/<img|<script/);
  for (const delimiter of [",", ";", "\t"]) {
    const cells = csv
      .split("\r\n")
      .flatMap((line) => line.split(delimiter))
      .concat(Papa.parse(csv, { delimiter }).data.flat());
    expect(cells.filter((cell) => /^[\s"]*[=+\-@]/.test(cell))).toEqual([]);
  }
});

test("a report shows the chosen fields, can do without its annex, and comes with its letter", () => {
  const at = (path) => fixturePath(`disputes/lab/${path}`);
  const trust = ["profile.json", "rulebook.json"].flatMap((name) => ["--trust", at(name)]);
  const folder = folderWith();
  const run = (...flags) =>
    caseverify(
      ["verify", at("denied/delivery"), "--manifest", at("denied/manifest.json"), ...trust, ...flags],
      folder,
    );
  const flags = "--html r.html --no-annex --show invoice --letter l.txt --list-fields".split(" ");
  expect(run(...flags)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/invoice\/total +2431.55/),
  });
  const [html, letter] = ["r.html", "l.txt"].map((name) => readFileSync(join(folder, name), "utf8"));
  expect(html).toContain("INV-9");
  expect(html).not.toMatch(/Annex:|E11\.9|M-4001233/);
  expect(letter).toMatch(/^To: Example Insurer\n/);
  expect(run("--html", "again.html", "--show", "invoce")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no field “invoce”"),
  });
});

test("serve offers the page on loopback, and nothing else", async () => {
  const server = spawn(process.execPath, [CLI, "serve", "--port", "0"]);
  onTestFinished(() => server.kill());
  const [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec(await once(server.stdout, "data"));
  expect(await (await fetch(url)).text()).toContain("<title>CaseVerify</title>");
  expect((await fetch(`${url}cli.js`)).status).toBe(404);
});
