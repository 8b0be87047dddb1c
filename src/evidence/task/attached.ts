// What a case learns from Task Evidence among its receipts.
import { inSentence } from "../../base/text.ts";
import type { AttachedVerdict } from "../../result/attached.ts";
import type { Dossier } from "../../result/dossier.ts";
import type { Property } from "./catalogue.ts";
import type { TaskDossier } from "./dossier.ts";

const NEEDED: readonly Property[] = ["contentBinding", "producerSignature", "identityAuthorityBinding"];

export function attachedVerdict(dossier: Dossier): AttachedVerdict {
  return {
    ...standingOf(dossier),
    taskId: (dossier as Partial<TaskDossier>).sealedTaskId,
    resultId: dossier.result.id,
  };
}

function standingOf({ result, causes }: Dossier): Pick<AttachedVerdict, "standing" | "reason"> {
  // A profile that we cannot read is our limit, and no fault of theirs.
  const fault = causes.find(({ direct }) => direct[0].code !== "unknown-profile");
  if (fault) return { standing: "invalid", reason: `does not verify: ${fault.clause}` };
  if (causes.length > 0)
    return { standing: "unverified", reason: "is of a version or profile that this release cannot verify" };
  const checks = NEEDED.flatMap((property) => result.checks.find(({ id }) => id === property) ?? []);
  if (checks.some(({ id, status }) => id === "producerSignature" && status === "NOT_PRESENT"))
    return { standing: "invalid", reason: "holds no signed record" };
  const open = checks.find(({ status }) => status !== "PASS");
  if (!open && checks.length === NEEDED.length)
    return { standing: "verified", reason: "is signed by a key that you trust for its authority" };
  return {
    standing: "unverified",
    reason: `is not tied to a trusted key: ${inSentence(open?.summary ?? "").replace(/\.$/, "")}`,
  };
}
