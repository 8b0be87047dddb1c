import { InputError } from "../base/input-error.ts";
import { Runner } from "../base/task.ts";
import { count, quote } from "../base/text.ts";
import { checkOwnPart } from "../evidence/case/assembly/own-part.ts";
import { isCase } from "../evidence/case/dossier.ts";
import type { VerifiedCase } from "../evidence/case/verify.ts";
import { Log } from "../intake/log.ts";
import type { Source } from "../intake/open.ts";
import type { PartCheck } from "../result/sealing.ts";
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
  const [sealed, another] = [...dossiers.values()].flatMap((dossier) =>
    isCase(dossier) ? dossier.verified : [],
  );
  if (!sealed || another)
    throw new InputError("A part is checked against exactly one sealed bundle.", desk.evidence[0]?.name);
  return await checkPartIn(part, sealed);
}

const UNPLACED_SHOWN = 5;

export function describePartCheck({ decision, records, caseId, unplaced }: PartCheck): string {
  if (decision === "REJECTED") return "Your part is not inside this bundle unchanged.";
  const yours = `Your ${count(records, "record")} of case ${quote(caseId)} ${records === 1 ? "is" : "are"}`;
  const answer =
    decision === "INCLUDED"
      ? `${yours} under the trusted root, unchanged.`
      : `${yours} in this bundle, but without a trusted root nothing shows that it is the final one.`;
  if (unplaced.length === 0) return answer;
  const caveat = `This leaves out ${count(unplaced.length, "record")} whose case cannot be told, and which may be missing from this one.`;
  return [answer, caveat, ...unplaced.slice(0, UNPLACED_SHOWN)].join(" ");
}
