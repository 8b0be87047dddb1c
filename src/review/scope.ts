// How much a saved review holds: everything that is open, or one case and nothing of any other.

import { groupBy } from "../base/collections.ts";
import { finish } from "../base/job.ts";
import { sha256OfFile } from "../crypto/sha256.ts";
import { isCase } from "../evidence/case/details.ts";
import type { Bundle } from "../evidence/case/read/bundle.ts";
import type { ReviewerPart, SavedTrust } from "../intake/saved-review.ts";
import { type PlainFile, Unpacker } from "../intake/unpack.ts";
import type { JsonNode } from "../json/node.ts";
import { parseJson } from "../json/read.ts";
import { Diagnostics } from "../report/diagnostics.ts";
import type { InputRecord, Report } from "../report/report.ts";
import { readSignedManifest } from "../trust/signed-manifest.ts";
import { archiveOf, type EvidenceItem } from "../verify/admit-evidence.ts";
import { evidenceIdOf } from "../verify/copies.ts";
import type { OpenedFile } from "../verify/open/open.ts";
import type { Evaluation } from "../verify/workspace.ts";
import { limitedTo } from "./notes.ts";

type KeptFile = PlainFile & { fromArchive: string | undefined };

export interface Scope {
  deliveries: KeptFile[][];
  report: Report;
  limitTrust: (trust: SavedTrust) => SavedTrust;
  limitNotes: (reviewer: ReviewerPart) => ReviewerPart;
  /** What to call another review that is open. */
  sourceName: (name: string) => string;
}

export function everything({ evidence, report }: Evaluation): Scope {
  return {
    deliveries: evidence.deliveries.map((delivery) => delivery.flatMap(originalsOf)),
    report,
    limitTrust: (trust: SavedTrust): SavedTrust => trust,
    limitNotes: (reviewer: ReviewerPart): ReviewerPart => reviewer,
    sourceName: (name: string): string => name,
  };
}

function originalsOf({ originals, records: [own], fromArchive }: OpenedFile): KeptFile[] {
  return originals.map((file) => ({
    ...file,
    fromArchive: fromArchive ?? (file.name === own?.name ? undefined : own?.sha256),
  }));
}

/** The open copies of a case, the files joined to them, its disclosures and its signed manifests. */
export function evidenceOfCase({ evidence, allDetails }: Evaluation, resultId: string): EvidenceItem[] {
  const bundleOf = (id: string): Bundle | undefined => {
    const details = allDetails.get(id);
    return details && isCase(details) ? details.verified.context.model.bundle : undefined;
  };
  const shown = bundleOf(resultId);
  if (!shown) throw new Error("That result is not a case.");
  const isThisCase = (caseId: string | undefined): boolean =>
    caseId !== undefined && caseId === shown.majorityCaseId;
  const bundles = evidence.items.flatMap(({ id }) => {
    const bundle = bundleOf(id);
    return bundle && (id === resultId || isThisCase(bundle.majorityCaseId)) ? [[id, bundle] as const] : [];
  });
  const ids = new Set(bundles.map(([id]) => id));
  const joined = new Set(bundles.flatMap(([, bundle]) => entriesOf(bundle)));
  return evidence.items.filter(({ id, content }) => {
    if (content.kind === "exchanges") return entriesOf(content.bundle).some((entry) => joined.has(entry));
    if (content.kind === "disclosure") return isThisCase(content.disclosure.majorityCaseId);
    if (content.kind === "signed-manifest") return isThisCase(content.manifest.record.caseId);
    return ids.has(id);
  });
}

function entriesOf({ exchanges, receipts }: Bundle): JsonNode[] {
  return [...exchanges, ...receipts].map(({ node }) => node);
}

export async function oneCase(evaluation: Evaluation, resultId: string): Promise<Scope> {
  const { evidence, report } = evaluation;
  const items = evidenceOfCase(evaluation, resultId);
  const ids = new Set(items.map(({ id }) => id));
  const results = report.results.filter(({ id }) => ids.has(evidenceIdOf(id)));
  const cases = results.filter(({ kind }) => kind === "case");
  const caseIds = new Set<string | undefined>(cases.map(({ subject }) => subject));
  const usedRoots = new Set(cases.map(({ given_root }) => given_root?.value));
  const isAlone = report.results.every(({ id, kind }) => kind !== "case" || ids.has(evidenceIdOf(id)));
  const builtRoots = new Set(cases.map(({ computed_root }) => computed_root));
  // A root with no case id could be another case's, unless it is this one's or no other is open.
  const isOwnRoot = (caseId: string | undefined, root: string): boolean =>
    caseIds.has(caseId) || usedRoots.has(root) || (caseId === undefined && (isAlone || builtRoots.has(root)));

  // A manifest that came with the case is kept with it. A spreadsheet, whose roots name their rows, may hold more.
  const manifests = [...evidence.trustItems.values()]
    .flat()
    .filter(
      ({ content, record }) =>
        content.kind === "roots" &&
        content.roots.length === 1 &&
        content.roots.every(({ caseId, source }) => caseIds.has(caseId) && source === record.name),
    );
  const records = new Set([...items, ...manifests].map(({ record }) => record));
  const deliveries: KeptFile[][] = [];
  for (const delivery of evidence.deliveries) {
    const files: KeptFile[] = [];
    for (const opened of delivery) files.push(...(await takenOut(opened, records)));
    if (files.length > 0) deliveries.push(files);
  }
  return {
    deliveries,
    report: {
      ...aboutInputs(report, records),
      results,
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
    limitTrust: (trust: SavedTrust): SavedTrust => ({
      ...trust,
      roots: trust.roots.filter(({ case_id, case_merkle_root }) => isOwnRoot(case_id, case_merkle_root)),
      signed_manifests: trust.signed_manifests.filter(({ source, text }) =>
        caseIds.has(readSignedManifest(parseJson(text), source).record.caseId),
      ),
      case_id: caseIds.has(trust.case_id) ? trust.case_id : undefined,
      bodies: [],
    }),
    limitNotes: (reviewer: ReviewerPart): ReviewerPart =>
      limitedTo(
        reviewer,
        items.map(({ copy }) => copy),
      ),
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

/** An archive may hold other cases, and letters about them, so it is never kept whole. */
async function takenOut(opened: OpenedFile, records: ReadonlySet<InputRecord>): Promise<KeptFile[]> {
  const wanted = opened.records.filter((record) => records.has(record));
  if (wanted.length === 0) return [];
  if (wanted[0] === opened.records[0]) return originalsOf(opened);
  const members = groupBy(
    opened.originals.flatMap((file) => finish(new Unpacker(new Diagnostics()).unpack(file))),
    ({ name }) => name,
  );
  const files: KeptFile[] = [];
  for (const record of wanted) {
    for (const member of members.get(record.name) ?? []) {
      if ((await sha256OfFile(member.bytes)) === record.sha256)
        files.push({ ...member, fromArchive: archiveOf(record, opened) });
    }
  }
  return files;
}
