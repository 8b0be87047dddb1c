import { existsSync } from "node:fs";
import { join } from "node:path";
import { groupBy, unique } from "../base/collections.ts";
import { InputError } from "../base/input-error.ts";
import { count, listOf, quote } from "../base/text.ts";
import { inFolders, rootsCsv } from "../export/sealed-files.ts";
import { printable } from "../export/terminal.ts";
import { nodeHasher } from "../node/hasher.ts";
import type { SealedCase } from "../report/sealing.ts";
import type { GivenDocument } from "../seal/documents.ts";
import { sealAll } from "../seal/seal.ts";
import { inputsFor } from "../verify/request.ts";
import { fileAt, profileArgument, sourcesAt } from "./files.ts";
import { modeAsPrivateAs, writeNewFiles } from "./output.ts";
import { withProgress } from "./progress.ts";
import { parseCommandLine } from "./usage.ts";

const DETAILED_CASES = 3;

export async function sealCommand(args: string[]): Promise<number> {
  const { values, positionals } = parseCommandLine(args, {
    out: { type: "string" },
    profile: { type: "string" },
    map: { type: "string" },
    case: { type: "string" },
    document: { type: "string", multiple: true },
    extends: { type: "string", multiple: true },
  });
  const { out, extends: earlier = [] } = values;
  if (positionals.length === 0 || !out)
    throw new InputError("Name a draft, and a folder with --out. See caseverify --help.");
  const parts = sourcesAt([...positionals, ...earlier]);
  const inputs = inputsFor([...parts, ...sourcesAt(values.map ? [values.map] : [])], {
    profile: profileArgument(values.profile),
    caseId: values.case,
  });
  const documents = values.document?.map(documentArgument) ?? [];
  const [conflicts, notes]: [string[], string[]] = [[], []];
  const cases = await withProgress((options) =>
    sealAll(
      inputs,
      { ...options, hasher: nodeHasher },
      {
        documents,
        isExtending: earlier.length > 0,
        onConflict: ({ message }) => conflicts.push(message),
        onUnsealed: (ids) =>
          notes.push(
            `Passed over ${count(ids.length, "case")} with no bundle to extend: ${listOf(ids.map(quote))}.`,
          ),
      },
    ),
  );
  // A folder of cases gives a folder of cases, however few of them went on.
  const isLone = cases.length + conflicts.length === 1 && earlier.every(holdsOneBundle);
  const placed = inFolders(cases).map((sealed) => ({
    ...sealed,
    folder: isLone ? out : join(out, sealed.folder),
  }));
  const rootsPath = freeRootsPath(out);
  const mode = modeAsPrivateAs(
    [...parts, ...documents.map(({ file }) => file)].map(({ name }) => name).filter(existsSync),
  );
  writeNewFiles([
    ...placed.flatMap(({ folder, ...sealed }) => [
      { path: join(folder, "bundle.json"), content: sealed.bundle, mode },
      { path: join(folder, "manifest.json"), content: sealed.manifest },
      ...sealed.documents.map(({ name, bytes }) => ({ path: join(folder, name), content: bytes, mode })),
    ]),
    ...(cases.length > 0 ? [{ path: rootsPath, content: rootsCsv(cases) }] : []),
  ]);
  const listed =
    placed.length > DETAILED_CASES
      ? [placed.map((sealed) => `${headingOf(sealed)}  ${sealed.root}`)]
      : placed.map(linesOn);
  const summary =
    cases.length === 0
      ? ["The parts add nothing to what is sealed, so nothing was written."]
      : [
          `Sealed ${count(cases.length, "case")} in ${out}. The roots are listed in ${rootsPath}.`,
          "Keep that list and the manifests apart from the bundles, with a records office or custodian: a root that travels with its evidence proves nothing.",
        ];
  process.stdout.write(printable([...listed, notes, summary]));
  process.stderr.write(printable([warningsOn(cases), conflicts.map((conflict) => `Error: ${conflict}`)]));
  return conflicts.length === 0 ? 0 : 2;
}

type Placed = ReturnType<typeof inFolders>[number];

function headingOf(sealed: Placed): string {
  return `Sealed case ${quote(sealed.caseId)}${sealed.extends.length > 0 ? `, edition ${sealed.extends.length + 1}` : ""}`;
}

function linesOn(sealed: Placed): string[] {
  const { root, folder, documents } = sealed;
  return [
    headingOf(sealed),
    `  root      ${root}`,
    `  bundle    ${join(folder, "bundle.json")}`,
    ...documents.map(({ name }) => `  document  ${join(folder, name)}`),
    `  manifest  ${join(folder, "manifest.json")}`,
  ];
}

/** A warning that several cases share is said once, so that it does not bury the others. */
function warningsOn(cases: readonly SealedCase[]): string[] {
  const all = cases.flatMap(({ caseId, warnings }) =>
    unique(warnings).map((warning) => ({ caseId, warning })),
  );
  return [...groupBy(all, ({ warning }) => warning)].map(([warning, sharing]) => {
    const ids = listOf(
      sharing.map(({ caseId }) => quote(caseId)),
      Infinity,
    );
    if (sharing.length === 1) return `Warning: case ${ids}: ${warning}`;
    return `Warning: ${sharing.length === cases.length ? "every case" : `cases ${ids}`}: ${warning}`;
  });
}

function holdsOneBundle(path: string): boolean {
  return path.endsWith(".json") || existsSync(join(path, "bundle.json"));
}

/** Several runs may fill one folder, and a list that was stamped must stay as it is. */
function freeRootsPath(folder: string, number: number = 1): string {
  const path = join(folder, number === 1 ? "roots.csv" : `roots-${number}.csv`);
  return existsSync(path) ? freeRootsPath(folder, number + 1) : path;
}

function documentArgument(value: string): GivenDocument {
  const [, event, path] = /^([^=]+)=(.+)$/s.exec(value) ?? [];
  if (event === undefined || path === undefined)
    throw new InputError(
      `--document takes EVENT=FILE, such as invoice-1=invoice.pdf, and not ${quote(value)}.`,
    );
  return { event, file: fileAt(path, false) };
}
