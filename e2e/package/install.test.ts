// The package as users get it: installed outside the checkout, from a tarball and from a git URL.
import { execFileSync, execSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { fixturePath, textFile } from "../../fixtures/cases.ts";
import { largeCase } from "../../fixtures/large-case.ts";
import { folderWith } from "../../fixtures/outside.ts";

const CHECKOUT = fixturePath("..");
const MINUTES = 60_000;

/** Without what npm and the test runner put there, so that each build is the one that a user would get. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(VITEST|NODE_ENV$|TEST$|MODE$|DEV$|PROD$|SSR$|BASE_URL$|npm_(package|lifecycle)_|npm_config_local_prefix)/.test(
        name,
      ),
  ),
);
const run = (command, cwd) => execSync(command, { cwd, env, encoding: "utf8", stdio: "pipe" });

const scratch = mkdtempSync(join(tmpdir(), "caseverify-"));
const copy = join(scratch, "copy");

/** The working tree as a repository of its own, so that what is not yet committed is tested too. */
beforeAll(() => {
  const paths = run("git ls-files -z --cached --others --exclude-standard", CHECKOUT).split("\0");
  for (const path of paths.filter((one) => one && existsSync(join(CHECKOUT, one))))
    cpSync(join(CHECKOUT, path), join(copy, path));
  run(
    "git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm copy",
    copy,
  );
}, 2 * MINUTES);

afterAll(() => rmSync(scratch, { recursive: true }), 2 * MINUTES);

const SOURCES = {
  "a tarball": () => {
    // The other source installs the build tools afresh, so this one borrows the checkout's.
    symlinkSync(join(CHECKOUT, "node_modules"), join(copy, "node_modules"), "junction");
    return join(copy, run("npm pack --silent", copy).trim().split("\n").at(-1));
  },
  "a git URL": () => `git+${pathToFileURL(copy)}`,
};

const PROGRAM = `
import { createRecorder, type Report, verify } from "caseverify";
import { fileLog } from "caseverify/node";

const report: Report = await verify([{ name: "empty.json", bytes: new TextEncoder().encode('{"events":[]}') }]);
createRecorder({ write: fileLog("log.jsonl") }).event({ case_id: "c", event_type: "note" });
// @ts-expect-error: the types are real, and not any
report.results[0]?.anchored.length;
console.log(report.results[0]?.decision);
`;

describe.each(Object.entries(SOURCES))("installed from %s", (name, sourceOf) => {
  const project = join(scratch, name.replaceAll(" ", "-"));
  const page = join(project, "node_modules/caseverify/dist/index.html");
  const command = join(project, "node_modules/.bin/caseverify");

  beforeAll(() => {
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), '{"type":"module"}');
    run(`npm install --prefer-offline --no-audit "${sourceOf()}"`, project);
  }, 10 * MINUTES);

  test("its clean build of the page is this one, byte for byte, and states its SHA-256", () => {
    const digest = createHash("sha256")
      .update(readFileSync(join(CHECKOUT, "dist/index.html")))
      .digest("hex");
    expect(createHash("sha256").update(readFileSync(page)).digest("hex")).toBe(digest);
    expect(readFileSync(`${page}.sha256`, "utf8")).toBe(`${digest}  index.html\n`);
  });

  test.runIf(process.platform === "linux")("caseverify hands the page to the desktop", async () => {
    const desktop = folderWith(textFile("xdg-open", '#!/bin/sh\necho "$1" > "$0.log"\n'));
    chmodSync(join(desktop, "xdg-open"), 0o755);
    const child = spawn(command, { env: { ...env, DISPLAY: ":9", PATH: desktop + delimiter + env.PATH } });
    expect(await once(child, "exit")).toEqual([0, null]);
    expect(readFileSync(join(desktop, "xdg-open.log"), "utf8").trim()).toBe(page);
  });

  test("caseverify verify works on a large case", () => {
    const { bundle, manifest } = largeCase(4000);
    const output = execFileSync(command, ["verify", bundle.name, "--manifest", manifest.name], {
      cwd: folderWith(bundle, manifest),
      stdio: "pipe",
    });
    expect(String(output)).toMatch(/^SUPPORTED/);
  });

  test("the library has types that stand alone, and runs", () => {
    writeFileSync(join(project, "program.ts"), PROGRAM);
    run(
      `"${join(CHECKOUT, "node_modules/.bin/tsc")}" program.ts --strict --module nodenext --target es2022`,
      project,
    );
    expect(run("node program.js", project)).toBe("REJECTED\n");
    expect(readFileSync(join(project, "log.jsonl"), "utf8")).toContain('"note"');
  });
});
