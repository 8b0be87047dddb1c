// How much a saved review holds: everything that is open, or one case and nothing of any other.

import { groupBy } from "../base/collections.ts";
import { readSignedManifest } from "../core/anchors/signed-manifest.ts";
import { casesAmong, isCase } from "../evidence/case/index.ts";
import { folderOf, type PlainFile } from "../intake/files.ts";
import { parseJson } from "../json/read.ts";
import { type Audience, OFFICE, OUTSIDER } from "../report/audience.ts";
import { editionRoots } from "../report/editions.ts";
import type { InputRecord, Report } from "../report/report.ts";
import { stampsOn } from "../report/time-stamp-wording.ts";
import type { SavedTrust } from "../trust/saved.ts";
import { archiveOf } from "../verify/deliveries.ts";
import { isAmong } from "../verify/documents-used.ts";
import type { Item, OpenedFile } from "../verify/open/open.ts";
import { takeOut } from "../verify/open/take-out.ts";
import type { ReviewerPart, SavedReview } from "../verify/saved-review/saved-review.ts";
import type { Evaluation } from "../verify/workspace.ts";
import type { Judged } from "../views/basis.ts";
import { custodyItems, custodyItemsOfCase, recordsOfCases } from "./custody-files.ts";
import { limitedTo } from "./notes.ts";
import { excerptsFor } from "./table-excerpts.ts";

type KeptFile = PlainFile & { fromArchive: string | undefined };

export interface Scope {
  deliveries: KeptFile[][];
  report: Report;
  audience: Audience;
  custodyItems: Item[];
  leftOut?: SavedReview["left_out"];
  limitTrust: (trust: SavedTrust) => SavedTrust;
  limitNotes: (reviewer: ReviewerPart) => ReviewerPart;
  /** What to call another review that is open. */
  sourceName: (name: string) => string;
}

export function everything(evaluation: Evaluation): Scope {
  const { evidence, report, documents } = evaluation;
  return {
    deliveries: evidence.deliveries.map((delivery) =>
      delivery.flatMap((opened) => originalsOf(opened, documents)),
    ),
    report,
    audience: OFFICE,
    custodyItems: custodyItems(evaluation),
    limitTrust: (trust: SavedTrust): SavedTrust => trust,
    limitNotes: (reviewer: ReviewerPart): ReviewerPart => limitedTo(reviewer, () => true),
    sourceName: (name: string): string => name,
  };
}

/** A file that was set aside is kept too if a case commits to its very bytes. */
function originalsOf(
  { originals, setAside, records: [own], fromArchive }: OpenedFile,
  documents: Evaluation["documents"],
): KeptFile[] {
  const committed = setAside.filter(({ record, mayHoldSecret }) => mayHoldSecret && documents.get(record));
  const isInside = isAmong(committed.map(({ record }) => record));
  const kept = [
    ...originals.filter(({ name }) => !isInside(name)),
    ...committed.map(({ file }) => file).filter(({ name }) => !isInside(folderOf(name).slice(0, -1))),
  ];
  return kept.map((file) => ({
    ...file,
    fromArchive: fromArchive ?? (file.name === own?.name ? undefined : own?.sha256),
  }));
}

/** The open submissions and editions of a case, and its disclosures. */
export function evidenceOfCase({ allDetails }: Evaluation, resultId: string): Judged[] {
  const caseIdOf = (details: Judged): string | undefined =>
    isCase(details)
      ? details.verified.context.model.bundle.majorityCaseId
      : details.result.kind === "disclosure"
        ? details.result.subject
        : undefined;
  const shown = allDetails.get(resultId);
  if (shown?.result.kind !== "case") throw new Error("That result is not a case.");
  const caseId = caseIdOf(shown);
  return [...allDetails.values()].filter(
    (one) => one === shown || (caseId !== undefined && caseIdOf(one) === caseId),
  );
}

export async function oneCase(evaluation: Evaluation, resultId: string): Promise<Scope> {
  const { evidence, report } = evaluation;
  const judged = evidenceOfCase(evaluation, resultId);
  const ids = new Set(judged.map(({ result }) => result.id));
  const ownFiles = new Set(judged.flatMap(({ basis }) => basis.files));
  const items = evidence.items.filter(({ record }) => ownFiles.has(record));
  const isOfCase = (id: string): boolean => ids.has(evaluation.allDetails.get(id)?.basis.itemId ?? "");
  const results = report.results.filter(({ id }) => isOfCase(id));
  const cases = results.filter(({ kind }) => kind === "case");
  const caseIds = new Set<string | undefined>(cases.map(({ subject }) => subject));
  const usedRoots = new Set(cases.map(({ given_root }) => given_root?.value));
  const isAlone = report.results.every(({ id, kind }) => kind !== "case" || isOfCase(id));
  const builtRoots = new Set(cases.flatMap(editionRoots));
  // A root with no case id could be another case's, unless it is this one's or no other is open.
  const isOwnRoot = (caseId: string | undefined, root: string): boolean =>
    caseIds.has(caseId) || usedRoots.has(root) || (caseId === undefined && (isAlone || builtRoots.has(root)));

  // A manifest that came with the case is kept with it. A spreadsheet, whose roots name their rows, may hold more.
  const manifests = [
    ...evidence.signedManifests.filter(({ manifest }) => caseIds.has(manifest.record.caseId)),
    ...evidence.trust.filter(
      ({ record, stated: { roots: [only, another] = [], keys } }) =>
        only &&
        !another &&
        !keys &&
        !only.standing &&
        caseIds.has(only.caseId) &&
        only.source === record.name,
    ),
  ];
  const ofCases = cases.flatMap(({ id }) => evaluation.allDetails.get(id) ?? []);
  const documents = ofCases
    .flatMap(({ basis }) => basis.files)
    .filter((record) => evaluation.documents.has(record));
  const records = new Set([...[...items, ...manifests].map(({ record }) => record), ...documents]);
  const deliveries: KeptFile[][] = [];
  for (const delivery of evidence.deliveries) {
    const files: KeptFile[] = [];
    for (const opened of delivery) files.push(...(await takenOut(opened, records, evaluation.documents)));
    if (files.length > 0) deliveries.push(files);
  }
  const custody = custodyItemsOfCase(evaluation, caseIds, builtRoots);
  const verified = casesAmong(ofCases);
  const contexts = verified.map(({ context }) => context);
  const excerpts = excerptsFor(evaluation.trust, verified);
  return {
    deliveries,
    custodyItems: custody.items,
    leftOut: [
      ...(evaluation.trust.partyRecords.length > 0 ? (["log-lines"] as const) : []),
      ...(custody.lacksList ? (["list-time-stamp"] as const) : []),
    ],
    report: {
      ...aboutInputs(report, records),
      results,
      time_stamps: stampsOn(report, results),
      trust: report.trust.filter(({ kind, case_id, value }) =>
        kind === "root"
          ? isOwnRoot(case_id, value)
          : kind === "case"
            ? caseIds.has(value)
            : !ABOUT_OTHERS.includes(kind),
      ),
      reconciliation: report.reconciliation.filter(
        ({ kind, case_id }) => caseIds.has(case_id) && kind !== "root-under-other-id",
      ),
    },
    audience: OUTSIDER,
    limitTrust: (trust: SavedTrust): SavedTrust => ({
      ...trust,
      roots: trust.roots.filter(({ case_id, case_merkle_root }) => isOwnRoot(case_id, case_merkle_root)),
      signed_manifests: trust.signed_manifests.filter(({ source, text }) =>
        caseIds.has(readSignedManifest(parseJson(text), source).record.caseId),
      ),
      case_id: caseIds.has(trust.case_id) ? trust.case_id : undefined,
      bodies: [],
      tables: excerpts.filter(({ sha256 }) => trust.tables.some((table) => table.sha256 === sha256)),
      party_records: recordsOfCases(trust.party_records, contexts),
    }),
    limitNotes: (reviewer: ReviewerPart): ReviewerPart => limitedTo(reviewer, (id) => ids.has(id)),
    // A review is named after a case, which may be another one.
    sourceName: (): string => "an earlier review",
  };
}

/** Kinds of trust record that a case does not use, or that name the files of other cases. */
const ABOUT_OTHERS: readonly string[] = ["file", "body", "hmac-key"];

/** An error or a note names its file only by name, so one that could be about another file is left out. */
function aboutInputs(report: Report, records: ReadonlySet<InputRecord>): Report {
  const byName = groupBy(report.inputs, ({ name }) => name);
  const isOwn = ({ input }: { input: string }): boolean =>
    byName.get(input)?.every((record) => records.has(record)) ?? false;
  const mayNameOthers = new Set(report.reconciliation.map(({ message }) => message));
  return {
    ...report,
    inputs: [...records],
    errors: report.errors.filter((error) => isOwn(error) && !mayNameOthers.has(error.message)),
    notes: report.notes.filter((note) => isOwn(note) && note.kind !== "offered"),
  };
}

/** An archive may hold other cases, and letters about them, so only one that is a document is kept whole. */
async function takenOut(
  opened: OpenedFile,
  records: ReadonlySet<InputRecord>,
  documents: Evaluation["documents"],
): Promise<KeptFile[]> {
  const wanted = [...opened.records, ...opened.setAside.map(({ record }) => record)].filter((record) =>
    records.has(record),
  );
  if (wanted.length === 0) return [];
  if (wanted[0] === opened.records[0]) return originalsOf(opened, documents);
  return [...(await takeOut(opened, wanted))].map(([record, file]) => ({
    ...file,
    fromArchive: archiveOf(record, opened),
  }));
}
