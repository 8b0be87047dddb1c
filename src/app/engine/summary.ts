// What the page keeps of an evaluation: enough to list it, and nothing that grows with a case.

import { isCase } from "../../evidence/case/dossier.ts";
import type { Judged } from "../../result/basis.ts";
import { fileLabeller } from "../../result/file-labels.ts";
import { failedCodes, outcomeOf, type Tone, toneOf } from "../../result/outcome.ts";
import type { Report, Result } from "../../result/report.ts";
import type { AuditSettings } from "../../trust/audit-settings.ts";
import { auditIdOf } from "../../workspace/auditing.ts";
import type { Copies } from "../../workspace/copies.ts";
import { copiesOf } from "../../workspace/evidence-door.ts";
import { type NotesOffer, savedNotesIn } from "../../workspace/notes.ts";
import type { Offer } from "../../workspace/offers.ts";
import { type Reopened, reopenedReviews } from "../../workspace/reopened.ts";
import { type Totals, totalsOf } from "../../workspace/totals.ts";
import type { Evaluation } from "../../workspace/workspace.ts";
import { type ProfileSummary, profileSummary } from "./profile-summary.ts";

export interface Row extends Pick<Result, "id" | "kind" | "subject" | "summary" | "reason_codes" | "parent"> {
  outcome: string;
  tone: Tone;
  /** The name of its file, told apart from any other of that name. */
  input: string;
  profileDigest: string | undefined;
  /** The desk file that it came from. */
  fileId: string;
  /** The piece of evidence that it is of, or lies inside. */
  itemId: string;
  qualifiers: readonly string[];
  /** The codes that its protocol audit observed. Undefined when it has no traffic. */
  observed: string[] | undefined;
  /** How many exchanges it has that are too many to have been audited unasked. */
  unaudited: number;
  /** The case that its events commit to, by which a root finds it. */
  committedCase: string | undefined;
}

export interface Summary extends Pick<Report, "errors" | "notes" | "reconciliation" | "trust"> {
  rows: Row[];
  /** The Task Evidence inside cases, which can be opened but is not in the queue. */
  innerRows: Row[];
  offers: Offer[];
  totals: Totals;
  profiles: ProfileSummary[];
  chosenProfile: string | undefined;
  audit: AuditSettings;
  trustFile: Evaluation["trust"]["asFile"];
  reopened: Reopened[];
  notesOffers: NotesOffer[];
  /** The open evidence, by its id. */
  copies: Copies;
  /** The SHA-256 of each desk file, by its id. */
  digests: ReadonlyMap<string, string | undefined>;
}

export function summaryOf(evaluation: Evaluation, digests: ReadonlyMap<string, string | undefined>): Summary {
  const { report, dossiers, offers, evidence, trust } = evaluation;
  const fileLabel = fileLabeller(report.results);
  const rowOf = (dossier: Judged): Row => {
    const { id, kind, subject, summary, reason_codes, parent } = dossier.result;
    return {
      id,
      kind,
      subject,
      summary,
      parent,
      reason_codes: failedCodes(dossier.result),
      outcome: outcomeOf(dossier.result),
      tone: toneOf(dossier.result),
      profileDigest: dossier.result.profile?.sha256,
      input: fileLabel(dossier.result),
      fileId: dossier.basis.fileId,
      itemId: dossier.basis.itemId,
      qualifiers: dossier.qualifiers,
      observed: kind === "traffic" ? reason_codes : dossiers.get(auditIdOf(id))?.result.reason_codes,
      unaudited:
        isCase(dossier) && !dossiers.has(auditIdOf(id))
          ? dossier.verified.context.model.bundle.exchanges.length
          : 0,
      committedCase: isCase(dossier)
        ? dossier.verified.context.model.bundle.majorityCaseId
        : kind === "disclosure"
          ? subject
          : undefined,
    };
  };
  return {
    errors: report.errors,
    notes: report.notes,
    reconciliation: report.reconciliation,
    trust: report.trust,
    rows: [...dossiers.values()].filter(({ result }) => !result.advisory).map(rowOf),
    innerRows: [...dossiers.values()]
      .filter(({ result }) => result.advisory && result.kind !== "traffic")
      .map(rowOf),
    offers,
    totals: totalsOf(report),
    profiles: trust.profiles.available.map(profileSummary),
    chosenProfile: trust.profiles.chosen?.digest,
    audit: trust.audit,
    trustFile: trust.asFile,
    reopened: reopenedReviews(evaluation),
    notesOffers: savedNotesIn(evidence),
    copies: copiesOf(evidence.items),
    digests,
  };
}
