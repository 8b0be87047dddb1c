import { join } from "node:path";
import { counter } from "../base/collections.ts";
import { fileNamePart } from "../base/file-name.ts";
import { InputError } from "../base/input-error.ts";
import { count, listOf, quote } from "../base/text.ts";
import { type Line, printable } from "../export/terminal.ts";
import type { Confirmations, ConfirmedCase } from "../report/sealing.ts";
import { confirmAll } from "../seal/confirm.ts";
import { COMPARE_FLAGS, compareLog, printFound } from "./compare-log.ts";
import { fileAt, profileArgument } from "./files.ts";
import { writeNewFiles } from "./output.ts";
import { parseCommandLine } from "./usage.ts";

const LISTS = ["disowned", "omitted", "later", "unconfirmed"] as const;

export async function confirmCommand(args: string[]): Promise<number> {
  const { values, positionals } = parseCommandLine(args, {
    ...COMPARE_FLAGS,
    key: { type: "string" },
    out: { type: "string" },
    profile: { type: "string" },
    "every-case": { type: "boolean" },
  });
  const { key, out } = values;
  if (positionals.length === 0 || !values.in || !key || !out)
    throw new InputError(
      "Name your log, the sealed cases with --in, your key with --key and a folder with --out. See caseverify --help.",
    );
  const trust = { profile: profileArgument(values.profile) };
  const found = await compareLog(positionals, values, trust, (logs, sealed, choices) =>
    confirmAll(logs, sealed, fileAt(key, false), { ...choices, everyCase: values["every-case"] }),
  );
  // All parties and all editions can share one folder.
  const copyNumber = counter<string>();
  const cases = found.cases.map((one) => {
    const name = [fileNamePart(one.caseId), one.root.slice(0, 8), fileNamePart(found.party)].join(".");
    const copy = copyNumber(name.toLowerCase());
    return { ...one, file: join(out, `${name}${copy === 1 ? "" : `.${copy}`}.json`) };
  });
  writeNewFiles(cases.map(({ file, confirmation }) => ({ path: file, content: confirmation })));
  const listed = { ...found, cases: cases.map(({ confirmation: _, ...one }) => one) };
  printFound(values, listed, [...cases.map(linesOn), summaryOf(found, out)]);
  process.stderr.write(
    printable([
      found.warnings.map((warning) => `Warning: ${warning}`),
      found.errors.map(({ input, message }) => `Error: ${input}: ${message}`),
    ]),
  );
  return found.errors.length > 0 ? 2 : Number(cases.some(isDisputed));
}

function isDisputed({ disowned, omitted }: ConfirmedCase): boolean {
  return disowned.length + omitted.length > 0;
}

/** Nothing for a case that agrees in every way. */
function linesOn(one: ConfirmedCase): string[] {
  const lines = [
    ...LISTS.flatMap((list) =>
      one[list].flatMap(({ reasons }) => reasons.map((reason) => `  ${list.padEnd(11)}  ${reason}`)),
    ),
    ...one.warnings.map((warning) => `  ${"confirmed".padEnd(11)}  ${warning}`),
  ];
  return lines.length > 0
    ? [`Case ${quote(one.caseId)}: ${count(one.confirmed, "event")} confirmed`, ...lines]
    : [];
}

function summaryOf(found: Confirmations, out: string): Line[] {
  const { party, cases, neverSealed, unconcerned, otherParties } = found;
  const total = (sizeOf: (one: ConfirmedCase) => number): number =>
    cases.reduce((sum, one) => sum + sizeOf(one), 0);
  const totals = LISTS.map((list) => `${total((one) => one[list].length)} ${list}`);
  return [
    `${quote(party)} signed ${count(cases.length, "confirmation")}${cases.length > 0 ? `, in ${out}` : ""}`,
    `  Records: ${total(({ confirmed }) => confirmed)} confirmed, ${totals.join(", ")}`,
    unconcerned.length > 0 && `  Not signed, as nothing in them is yours: ${listOf(unconcerned.map(quote))}`,
    // They may have been sealed in another run. All are named, because one that never was must not go unseen.
    neverSealed.length > 0 &&
      `  In your log, and not among these sealed cases: ${listOf(neverSealed.map(quote), Infinity)}`,
    ...otherParties.map(
      ({ name, caseIds }) => `  Another party: ${quote(name)}, in ${listOf(caseIds.map(quote))}`,
    ),
  ];
}
