import { InputError } from "../base/input-error.ts";
import { Runner } from "../base/job.ts";
import { count, quote } from "../base/text.ts";
import type { VerifiedCase } from "../evidence/case/index.ts";
import { isCase } from "../evidence/case/index.ts";
import type { Source } from "../intake/files.ts";
import { Diagnostics } from "../report/diagnostics.ts";
import type { PartCheck } from "../report/sealing.ts";
import type { VerificationInputs } from "../verify/inputs.ts";
import { inputsFor } from "../verify/request.ts";
import { Workspace } from "../verify/workspace.ts";
import { readOwnSteps } from "./from-capture.ts";
import { checkOwnPart } from "./own-part.ts";
import { capturesIn, partsIn, skippedIn } from "./seal.ts";

export async function checkPartIn(part: readonly Source[], verified: VerifiedCase): Promise<PartCheck> {
  const runner = new Runner();
  const diagnostics = new Diagnostics();
  const { evidence } = await new Workspace().admit(inputsFor(part, {}), runner, diagnostics);
  diagnostics.throwFirstError();
  const parts = partsIn(evidence);
  for (const { name, capture } of capturesIn(evidence))
    parts.push(...(await runner.run(readOwnSteps(capture, name))).parts);
  const check = checkOwnPart(parts, verified);
  return {
    ...check,
    warnings: [
      ...check.warnings,
      ...skippedIn(
        parts.flatMap(({ inputs }) => inputs),
        diagnostics,
      ),
    ],
  };
}

/** `inputs` holds the one sealed bundle, and the trust for it. */
export async function checkPartAgainst(
  part: readonly Source[],
  inputs: VerificationInputs,
): Promise<PartCheck> {
  const { report, allDetails } = await new Workspace().evaluate(inputs);
  const [error] = report.errors;
  if (error) throw new InputError(error.message, error.input);
  const [sealed, another] = [...allDetails.values()].flatMap((details) =>
    isCase(details) ? details.verified : [],
  );
  if (!sealed || another)
    throw new InputError("A part is checked against exactly one sealed bundle.", inputs.evidence[0]?.name);
  return await checkPartIn(part, sealed);
}

const UNPLACED_SHOWN = 5;

export function describePartCheck({ decision, records, caseId, warnings, unplaced }: PartCheck): string {
  if (decision === "REJECTED") return "Your part is not inside this bundle unchanged.";
  const yours = `Your ${count(records, "record")} of case ${quote(caseId)} ${records === 1 ? "is" : "are"}`;
  const answer =
    decision === "INCLUDED"
      ? `${yours} under the trusted root${warnings.length > 0 ? "" : ", unchanged"}.`
      : `${yours} in this bundle, but without a trusted root nothing shows that it is the final one.`;
  if (unplaced.length === 0) return answer;
  const caveat = `This leaves out ${count(unplaced.length, "record")} whose case cannot be told, and which may be missing from this one.`;
  return [answer, caveat, ...unplaced.slice(0, UNPLACED_SHOWN)].join(" ");
}
