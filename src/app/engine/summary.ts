// The part of an evaluation that is sent to the page. It lists the results, and stays small however large a case is.

import { unique } from "../../base/collections.ts";
import { comparableText } from "../../base/text.ts";
import { isCase } from "../../evidence/case/index.ts";
import { hasTimes } from "../../evidence/case/views/index.ts";
import type { AuditScope } from "../../evidence/kind.ts";
import { waitsToBeAsked } from "../../evidence/traffic/index.ts";
import { editionRoots } from "../../report/editions.ts";
import { failedCodes, outcomeOf, type Tone, toneOf } from "../../report/outcome.ts";
import type { Report, Result } from "../../report/report.ts";
import { type Totals, totalsOf } from "../../report/totals.ts";
import { type NotesOffer, type OpenResult, openResultsIn, savedNotesIn } from "../../review/notes.ts";
import { type Queue, queueOf } from "../../review/queue/queue.ts";
import { type Reopened, reopenedReviews } from "../../review/reopened.ts";
import type { AuditSettings } from "../../trust/audit-settings.ts";
import { type Rivals, rivalsIn } from "../../trust/versions.ts";
import type { Offer } from "../../verify/offers.ts";
import type { Pieces } from "../../verify/withdrawn.ts";
import type { Evaluation } from "../../verify/workspace.ts";
import { fileLabeller, type Judged } from "../../views/basis.ts";
import { type ProfileSummary, profileSummary } from "./profile-summary.ts";

export interface Row extends Pick<Result, "id" | "kind" | "subject" | "summary" | "reason_codes" | "parent"> {
  outcome: string;
  tone: Tone;
  /** The name of its file, told apart from any other of that name. */
  input: string;
  profileDigest: string | undefined;
  /** The opened file that it came from. */
  fileId: string;
  /** The piece of evidence that this result is about, or is embedded in. */
  itemId: string;
  /** It is a capture, or a case with exchanges that can be audited. */
  hasTraffic: boolean;
  /** The number of its exchanges, if there are too many to audit without being asked. Otherwise 0. */
  unaudited: number;
  /** It is a case, and some of its events state a time. */
  hasTimes: boolean;
  /** The case id that its events commit to, which is used to pair it with a root. */
  committedCase: string | undefined;
  /** Those of its editions, oldest first. */
  roots: string[];
  laterEdition: string | undefined;
}

export interface Summary extends Pick<Report, "errors" | "notes" | "reconciliation" | "trust"> {
  rows: Row[];
  queue: Queue;
  /** The Task Evidence inside cases, and earlier editions. They can be opened, but are not in the queue. */
  innerRows: Row[];
  offers: Offer[];
  totals: Totals;
  profiles: ProfileSummary[];
  chosenProfile: string | undefined;
  preferredProfile: string | undefined;
  rulebooks: { title: string; digest: string; rules: number; tables: string[] }[];
  /** The names of the reference tables that are given. */
  tables: string[];
  pieces: Pieces;
  rivals: Rivals[];
  audit: AuditSettings;
  custody: {
    keyHolders: string[];
    withRecords: string[];
    unconfirmed: string[];
    authorities: string[];
    sealedBefore?: string;
  };
  trustFile: Evaluation["trust"]["asFile"];
  reopened: Reopened[];
  notesOffers: NotesOffer[];
  open: OpenResult[];
  /** The SHA-256 of each opened file, by its id. */
  digests: ReadonlyMap<string, string | undefined>;
}

export function summaryOf(
  evaluation: Evaluation,
  digests: ReadonlyMap<string, string | undefined>,
  audit: AuditScope | undefined,
): Summary {
  const { report, allDetails, offers, evidence, trust } = evaluation;
  const fileLabel = fileLabeller([...allDetails.values()]);
  const rowOf = (details: Judged): Row => {
    const { id, kind, subject, summary, parent } = details.result;
    const exchanges = isCase(details) ? details.verified.context.model.bundle.exchanges.length : 0;
    const unaudited = waitsToBeAsked(exchanges, audit) ? exchanges : 0;
    return {
      id,
      kind,
      subject,
      summary,
      parent,
      reason_codes: failedCodes(details.result),
      outcome: outcomeOf(details.result),
      tone: toneOf(details.result),
      profileDigest: details.result.profile?.sha256,
      input: fileLabel(details),
      fileId: details.basis.fileId,
      itemId: details.basis.itemId,
      hasTraffic: kind === "traffic" || exchanges > unaudited,
      unaudited,
      roots: editionRoots(details.result),
      laterEdition: details.result.later_edition,
      hasTimes: isCase(details) && hasTimes(details.verified.context),
      committedCase: isCase(details)
        ? details.verified.context.model.bundle.majorityCaseId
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
    rows: [...allDetails.values()].filter(({ result }) => !result.advisory).map(rowOf),
    innerRows: [...allDetails.values()]
      .filter(({ result }) => result.advisory && result.kind !== "traffic")
      .map(rowOf),
    queue: queueOf(report, [...allDetails.values()], trust.roots),
    offers,
    totals: totalsOf(report),
    profiles: trust.profiles.available.map(profileSummary),
    chosenProfile: trust.profiles.chosen?.digest,
    preferredProfile: trust.preferredProfile,
    rulebooks: trust.rulebooks.map(({ title, digest, rules, references }) => ({
      title,
      digest,
      rules: rules.length,
      tables: references.flatMap(({ reference }) => reference ?? []),
    })),
    tables: trust.tables.map(({ name }) => name),
    pieces: trust.pieces,
    rivals: rivalsIn(trust),
    audit: trust.audit,
    custody: {
      keyHolders: trust.keys.flatMap((key) => (key.role === "party" ? comparableText(key.for ?? "") : [])),
      withRecords: trust.partyRecords.map(({ party }) => party),
      unconfirmed: trust.unconfirmedParties.map(comparableText),
      authorities: unique(trust.authorities.map(({ name }) => name)),
      sealedBefore: trust.sealedBefore,
    },
    trustFile: trust.asFile,
    reopened: reopenedReviews(evaluation),
    notesOffers: savedNotesIn(evidence),
    open: openResultsIn(report),
    digests,
  };
}
