// One run over what was admitted: join the files, pair them with roots, verify each kind, and reconcile.

import { unique } from "../base/collections.ts";
import type { Job, Runner } from "../base/job.ts";
import { TOOL } from "../base/tool.ts";
import { type Claimant, pairWithRoots } from "../core/anchors/pairing.ts";
import { type Lineages, rootListOf } from "../core/anchors/root-list.ts";
import { judgeSignedManifests } from "../core/anchors/signed-roots.ts";
import type { Extent, JoinContext } from "../evidence/kind.ts";
import { KINDS } from "../evidence/registry.ts";
import type { UnreadableFile } from "../intake/unreadable.ts";
import { Diagnostics } from "../report/diagnostics.ts";
import type { InputRecord, Report } from "../report/report.ts";
import type { Judged } from "../views/basis.ts";
import { type Evidence, itemsOf } from "./admit-evidence.ts";
import type { AdmittedTrust } from "./admit-trust.ts";
import { withBasis } from "./basis.ts";
import { custodyOf, noteUnused } from "./custody.ts";
import { excusedBy, withoutPrivate } from "./documents-used.ts";
import { isError, reconcile } from "./reconcile.ts";
import { type ItemsByKind, VerificationRun } from "./run.ts";
import { type ReviewSigning, signingsOf } from "./saved-review/signature.ts";
import { noteShortfalls, signedRecords } from "./signed-roots.ts";
import { examineStamps, reportStamps, type Stamp, stampedTimes } from "./time-stamps.ts";

export interface Judgement {
  report: Report;
  /** By result id. */
  allDetails: ReadonlyMap<string, Judged>;
  /** The files that were used as documents, and whether each has a digest that a case commits to. */
  documents: ReadonlyMap<InputRecord, boolean>;
  stamps: readonly Stamp[];
  /** By the id of a saved review's file: who signed it. */
  reviewSignings: ReadonlyMap<string, ReviewSigning>;
}

interface Admitted {
  evidence: Evidence;
  trust: AdmittedTrust;
  extent: Extent;
}

export async function judge(
  admitted: Admitted,
  runner: Runner,
  diagnostics: Diagnostics,
): Promise<Judgement> {
  const { evidence } = admitted;
  const unreadable = evidence.deliveries.flat().flatMap((opened) => opened.unreadable);
  const first = await judgeWith(unreadable, admitted, runner, diagnostics);
  const excused = excusedBy(first.documents.keys(), evidence).unreadable;
  if (excused.size === 0) return first;
  // A file that could not be read might have been another case, which holds roots back. These were documents.
  return await judgeWith(
    unreadable.filter((file) => !excused.has(file)),
    admitted,
    runner,
    diagnostics,
  );
}

async function judgeWith(
  unreadable: readonly UnreadableFile[],
  { evidence, trust, extent }: Admitted,
  runner: Runner,
  ofAdmission: Diagnostics,
): Promise<Judgement> {
  const diagnostics = new Diagnostics();
  diagnostics.include(ofAdmission);
  const given = [...evidence.deliveries.flat(), ...trust.files];
  const stamps = await examineStamps(given, trust.authorities, runner);
  const signers = { ...trust, stampedAt: stampedTimes(stamps) };
  const custody = await custodyOf(given, signers, stamps, runner);
  const signed = await judgeSignedManifests(
    trust.signedManifests,
    evidence.signedManifests.map(({ manifest }) => manifest),
    signers,
  );
  noteShortfalls(signed, diagnostics);
  const { items, unjudged } = joinFiles(evidence, { trust, diagnostics, unreadable });
  const lineages = await runner.run(lineagesAmong(items, trust));
  const list = rootListOf(trust.roots, signed, trust.caseId, lineages);
  const pairing = { list, targetCase: trust.caseId, unjudged };
  const run = new VerificationRun(
    { trust, runner, diagnostics, extent, files: evidence.files, custody },
    items,
    pairWithRoots(claimantsAmong(items), {
      ...pairing,
      signed,
      lineages,
      isListIncomplete: trust.unread.length > 0,
    }),
  );
  const found = await run.verifyAll();
  const { pairs } = run;
  const records = [...trust.records, ...signedRecords(signed)];
  const sources = {
    admitted: evidence.items,
    judged: KINDS.flatMap((kind) => run.itemsOf(kind)),
    notes: run.notes,
    trust: records,
  };
  const documents = new Map<InputRecord, boolean>();
  const used = found.flatMap((one) => one.documents ?? []);
  for (const { file, matches } of used) documents.set(file, documents.get(file) || matches);
  const copies = unique([...documents.keys()].map(({ sha256 }) => sha256)).flatMap((sha256) =>
    evidence.files.withDigest(sha256),
  );
  diagnostics.withdraw(excusedBy(copies, evidence).problems);
  const judged = withBasis(found, sources);
  const results = judged.map(({ result }) => result);
  noteUnused(custody, trust, results, diagnostics);
  const stamped = stamps.flatMap(({ covered }) =>
    covered.flatMap(({ record }) => evidence.passedOver.get(record) ?? []),
  );
  diagnostics.withdraw(new Set(stamped));
  const timeStamps = reportStamps(stamps, results, diagnostics);

  for (const { record } of evidence.mappings)
    diagnostics.error(record.name, "This is a mapping, which is for sealing a capture.");
  const reconciliation = reconcile({ ...pairing, pairs, results, unreadTrust: trust.unread });
  for (const { inputs, message } of reconciliation.filter(isError))
    diagnostics.error(inputs[0] ?? "", message);
  return {
    allDetails: new Map(judged.map((details) => [details.result.id, details])),
    documents,
    stamps,
    reviewSignings: await signingsOf(evidence.reviews, trust, stamps),
    report: {
      format: "caseverify-report/1",
      tool: TOOL,
      inputs: withoutPrivate(evidence.files.listed(documents), used, evidence),
      trust: records,
      errors: diagnostics.errors,
      notes: diagnostics.notes,
      reconciliation,
      results,
      time_stamps: timeStamps,
    },
  };
}

/** `unjudged` are the files that may hold a case, and that could not be read or depend on a file that could not. */
function joinFiles(
  evidence: Evidence,
  context: JoinContext,
): { items: ItemsByKind; unjudged: UnreadableFile[] } {
  const joined = KINDS.map((kind) => {
    const items = itemsOf(kind, evidence);
    return { kind, ...(kind.join?.(items, context) ?? { items, waiting: [] }) };
  });
  return {
    // Copied, because a run gives its items their ids.
    items: new Map(joined.map(({ kind, items }) => [kind, items.map((item) => ({ ...item }))])),
    unjudged: [
      ...context.unreadable.filter(({ holds }) => holds === "events" || holds === "unknown"),
      ...joined.flatMap(({ waiting }) => waiting),
    ],
  };
}

function* lineagesAmong(items: ItemsByKind, trust: AdmittedTrust): Job<Lineages> {
  const lineages = new Map<string, string[]>();
  for (const [kind, all] of items)
    for (const { content } of all) {
      const roots = kind.editionRootsOf ? yield* kind.editionRootsOf(content, trust) : [];
      for (const [index, root] of roots.entries()) lineages.set(root, roots.slice(0, index));
    }
  return lineages;
}

/** Bundles come before disclosures, as their results do. */
function claimantsAmong(items: ItemsByKind): Claimant[] {
  const claimants = [...items].flatMap(([kind, all]) =>
    all.flatMap(({ id, record, content }) => {
      const claim = kind.claimOf?.(content);
      return claim ? [{ id, sha256: record.sha256, ...claim }] : [];
    }),
  );
  return claimants.sort((a, b) => Number(a.kind === "disclosure") - Number(b.kind === "disclosure"));
}
