import { InputError } from "../base/input-error.ts";
import { Runner } from "../base/job.ts";
import { comparableText, count, quote } from "../base/text.ts";
import { casesAmong, type VerifiedCase } from "../evidence/case/index.ts";
import type { Source } from "../intake/files.ts";
import type { PartCheck } from "../report/sealing.ts";
import type { VerificationInputs } from "../verify/inputs.ts";
import { Workspace } from "../verify/workspace.ts";
import { type OwnLogChoices, readOwnLog } from "./own-log.ts";
import { checkOwnPart } from "./own-part.ts";

export async function checkPartIn(part: readonly Source[], verified: VerifiedCase): Promise<PartCheck> {
  return (await checkerOf(part, {}))(verified);
}

/** `inputs` holds the sealed bundles, and the trust for them. Without `party`, it is the one that the part names. */
export async function checkPartAgainst(
  part: readonly Source[],
  inputs: VerificationInputs,
  choices: OwnLogChoices,
): Promise<PartCheck[]> {
  const { report, allDetails } = await new Workspace().evaluate({ ...inputs, audit: "none" }, choices);
  const [error] = report.errors;
  if (error) throw new InputError(error.message, error.input);
  const sealed = casesAmong(allDetails.values());
  if (sealed.length === 0)
    throw new InputError("There is no sealed bundle to check the part against.", inputs.evidence[0]?.name);
  return sealed.map(await checkerOf(part, choices));
}

async function checkerOf(
  part: readonly Source[],
  { party: name, ...options }: OwnLogChoices,
): Promise<(verified: VerifiedCase) => PartCheck> {
  const { records, skipped } = await readOwnLog(part, new Runner(options));
  const [party, another] = name === undefined ? records.organizations() : [comparableText(name)];
  if (party === "") throw new InputError("A party's name cannot be empty.");
  return (verified: VerifiedCase): PartCheck => {
    const check = checkOwnPart(records, another === undefined ? party : undefined, verified);
    return { ...check, warnings: [...check.warnings, ...skipped] };
  };
}

const UNPLACED_SHOWN = 5;

export function describePartCheck(check: PartCheck): string {
  const { decision, records, caseId, warnings, unplaced, party } = check;
  if (decision === "REJECTED") return `Your part does not agree with the bundle of case ${quote(caseId)}.`;
  const yours = `Your ${count(records, "record")} of case ${quote(caseId)} ${records === 1 ? "is" : "are"}`;
  const answer =
    decision === "INCLUDED"
      ? `${yours} under the trusted root${warnings.length > 0 ? "" : ", unchanged"}.`
      : `${yours} in this bundle, but without a trusted root nothing shows that it is the final one.`;
  const invented =
    party === undefined
      ? "Your part does not name one party as its own, so records that others wrote in your name were not looked for."
      : `Nothing else is in the name ${quote(party)}.`;
  if (unplaced.length === 0) return `${answer} ${invented}`;
  const caveat = `This leaves out ${count(unplaced.length, "record")} whose case cannot be told, and which may be missing from this one.`;
  return [answer, invented, caveat, ...unplaced.slice(0, UNPLACED_SHOWN)].join(" ");
}
