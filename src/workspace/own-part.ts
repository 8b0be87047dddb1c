import { InputError } from "../base/input-error.ts";
import { Runner } from "../base/task.ts";
import { count, quote } from "../base/text.ts";
import { checkOwnPart, type PartCheck } from "../evidence/case/assembly/own-part.ts";
import { isCase } from "../evidence/case/dossier.ts";
import type { VerifiedCase } from "../evidence/case/verify.ts";
import { Log } from "../intake/log.ts";
import type { Source } from "../intake/open.ts";
import type { Desk } from "./desk.ts";
import { deskFor } from "./request.ts";
import { partsIn } from "./sealing.ts";
import { Workspace } from "./workspace.ts";

export async function checkPartIn(part: readonly Source[], verified: VerifiedCase): Promise<PartCheck> {
  const log = new Log();
  const { evidence } = await new Workspace().admit(deskFor(part, {}), new Runner(), log);
  log.throwFirstError();
  return checkOwnPart(partsIn(evidence), verified);
}

/** `desk` holds the one sealed bundle, and the trust for it. */
export async function checkPartOnDesk(part: readonly Source[], desk: Desk): Promise<PartCheck> {
  const { report, dossiers } = await new Workspace().evaluate(desk);
  const [error] = report.errors;
  if (error) throw new InputError(error.message, error.input);
  const [sealed, another] = [...dossiers.values()].filter(isCase);
  if (!sealed || another)
    throw new InputError("A part is checked against exactly one sealed bundle.", desk.evidence[0]?.name);
  return await checkPartIn(part, sealed.verified);
}

export function describePartCheck({ decision, records, caseId }: PartCheck): string {
  const yours = `Your ${count(records, "record")} of case ${quote(caseId)}`;
  if (decision === "REJECTED") return "Your part is not inside this bundle unchanged.";
  return decision === "INCLUDED"
    ? `${yours} ${records === 1 ? "is" : "are"} under the trusted root, unchanged.`
    : `${yours} ${records === 1 ? "is" : "are"} in this bundle, but without a trusted root nothing shows that it is the final one.`;
}
