import { join } from "node:path";
import { counter } from "../base/collections.ts";
import { fileNamePart } from "../base/file-name.ts";
import { InputError } from "../base/input-error.ts";
import { quote } from "../base/text.ts";
import { printable } from "../export/terminal.ts";
import { nodeHasher } from "../node/hasher.ts";
import type { GivenDocument } from "../seal/documents.ts";
import { sealAll } from "../seal/seal.ts";
import { inputsFor } from "../verify/request.ts";
import { fileAt, profileArgument, sourcesAt, writeNewFiles } from "./files.ts";
import { withProgress } from "./progress.ts";
import { parseCommandLine } from "./usage.ts";

export async function sealCommand(args: string[]): Promise<number> {
  const { values, positionals } = parseCommandLine(args, {
    out: { type: "string" },
    profile: { type: "string" },
    map: { type: "string" },
    case: { type: "string" },
    document: { type: "string", multiple: true },
  });
  const { out } = values;
  if (positionals.length === 0 || !out)
    throw new InputError("Name a draft, and a folder with --out. See caseverify --help.");
  const inputs = inputsFor(sourcesAt(values.map ? [...positionals, values.map] : positionals), {
    profile: profileArgument(values.profile),
    caseId: values.case,
  });
  const documents = values.document?.map(documentArgument);
  const conflicts: string[] = [];
  const cases = await withProgress((options) =>
    sealAll(
      inputs,
      { ...options, hasher: nodeHasher },
      { documents, onConflict: ({ message }) => conflicts.push(message) },
    ),
  );
  const copyNumber = counter<string>();
  const placed = cases.map((sealed) => {
    const name = fileNamePart(sealed.caseId);
    const copy = copyNumber(name.toLowerCase());
    const folder =
      cases.length + conflicts.length === 1 ? out : join(out, copy === 1 ? name : `${name}.${copy}`);
    return {
      ...sealed,
      documents: sealed.documents.map(({ name, bytes }) => ({ path: join(folder, name), content: bytes })),
      bundlePath: join(folder, "bundle.json"),
      manifestPath: join(folder, "manifest.json"),
    };
  });
  writeNewFiles(
    placed.flatMap((sealed) => [
      { path: sealed.bundlePath, content: sealed.bundle },
      { path: sealed.manifestPath, content: sealed.manifest },
      ...sealed.documents,
    ]),
  );
  process.stderr.write(
    printable([
      cases.flatMap(({ caseId, warnings }) =>
        warnings.map((warning) => `Warning: case ${quote(caseId)}: ${warning}`),
      ),
    ]),
  );
  process.stdout.write(
    printable([
      ...placed.map(({ caseId, root, bundlePath, manifestPath, documents }) => [
        `Sealed case ${quote(caseId)}`,
        `  root      ${root}`,
        `  bundle    ${bundlePath}`,
        ...documents.map(({ path }) => `  document  ${path}`),
        `  manifest  ${manifestPath}`,
      ]),
      [
        "Keep the manifest apart from the bundle, with a records office or custodian: a root that travels with its evidence proves nothing.",
      ],
    ]),
  );
  if (conflicts.length === 0) return 0;
  process.stderr.write(printable([conflicts.map((conflict) => `Error: ${conflict}`)]));
  return 2;
}

function documentArgument(value: string): GivenDocument {
  const [, event, path] = /^([^=]+)=(.+)$/s.exec(value) ?? [];
  if (event === undefined || path === undefined)
    throw new InputError(
      `--document takes EVENT=FILE, such as invoice-1=invoice.pdf, and not ${quote(value)}.`,
    );
  return { event, file: fileAt(path, false) };
}
