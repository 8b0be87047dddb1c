import { sortedUnique } from "../base/collections.ts";
import { InputError } from "../base/input-error.ts";
import { count, quote } from "../base/text.ts";
import type { PartCheck } from "../report/sealing.ts";
import { checkPartAgainst, describePartCheck } from "../seal/check-part.ts";
import { COMPARE_FLAGS, compareLog, printFound } from "./compare-log.ts";
import { TRUST_FLAGS, trustFrom } from "./trust-flags.ts";
import { parseCommandLine } from "./usage.ts";

export async function checkPartCommand(args: string[]): Promise<number> {
  const { values, positionals } = parseCommandLine(args, { ...TRUST_FLAGS, ...COMPARE_FLAGS });
  if (positionals.length === 0 || !values.in)
    throw new InputError("Name your part, and the sealed bundles with --in. See caseverify --help.");
  const all = await compareLog(positionals, values, trustFrom(values), checkPartAgainst);
  // Among many cases, one that has nothing to do with the party is no fault.
  const concerned = all.filter(({ records, inYourName }) => records + inYourName > 0);
  const checks = concerned.length > 0 ? concerned : all;
  const others = sortedUnique(all.flatMap(({ party, otherParties }) => (party ? otherParties : [])));
  const footer = [
    checks.length < all.length &&
      `Passed over ${count(all.length - checks.length, "case")} with nothing of yours.`,
    others.length > 0 && `Other parties: ${others.map(quote).join(", ")}`,
    all[0]?.party === undefined && "Give --party NAME to look for records that others wrote in your name.",
  ];
  printFound(values, all.length === 1 ? all[0] : checks, [...checks.map(linesOn), footer]);
  const has = (decision: PartCheck["decision"]): boolean =>
    checks.some((check) => check.decision === decision);
  return has("REJECTED") ? 1 : has("UNANCHORED") ? 3 : 0;
}

function linesOn(check: PartCheck): string[] {
  return [
    `${check.decision}  ${describePartCheck(check)}`,
    ...check.problems.map((problem) => `  ${problem}`),
    ...check.warnings.map((warning) => `  Warning: ${warning}`),
  ];
}
