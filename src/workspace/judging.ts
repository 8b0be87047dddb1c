// Hands each piece of evidence to the verifier of its kind.

import { groupBy } from "../base/collections.ts";
import type { Runner } from "../base/task.ts";
import { TOOL } from "../base/tool.ts";
import type { Bundle } from "../evidence/case/bundle.ts";
import { disclosureDossier } from "../evidence/case/disclosure/dossier.ts";
import { verifyDisclosure } from "../evidence/case/disclosure/verify.ts";
import { caseDossier } from "../evidence/case/dossier.ts";
import { type CaseTrust, verifyCase } from "../evidence/case/verify.ts";
import type { Content } from "../intake/content.ts";
import { Log } from "../intake/log.ts";
import type { Judged } from "../result/basis.ts";
import type { Dossier } from "../result/dossier.ts";
import type { InputNote, Report } from "../result/report.ts";
import { judgeMessageReceipts } from "./attached.ts";
import { auditOfCase, auditOfItem } from "./auditing.ts";
import type { Evidence, EvidenceItem } from "./evidence-door.ts";
import { type Claimant, type Pair, pairWithRoots } from "./pairing.ts";
import { receiptDossiers } from "./receipts.ts";
import { isError, reconcile } from "./reconcile.ts";
import { rootListOf } from "./root-list.ts";
import { joinSecondFiles, type Submission } from "./second-files.ts";
import { judgeSignedManifests, signedRecords } from "./signed-roots.ts";
import { type TaskEvidenceResults, verifyTaskEvidence } from "./task-evidence.ts";
import { authoritySetting, type Trust } from "./trust-door.ts";
import { type AlsoUsed, trustUsedAmong, usedForReceipts } from "./trust-used.ts";
import { type Whereabouts, whereaboutsIn } from "./whereabouts.ts";

export interface Judgement {
  report: Report;
  /** By result id. */
  dossiers: ReadonlyMap<string, Judged>;
}

/** A result as its verifier hands it back. One that has a parent is of its parent's items. */
export interface Found {
  dossier: Dossier;
  items?: readonly EvidenceItem[];
  alsoUsed?: AlsoUsed;
  notes?: readonly InputNote[];
}

const FOR_SEALING_ONLY: Partial<Record<Content["kind"], string>> = {
  mapping: "This is a mapping, which is for sealing a capture.",
  "message-receipt":
    "This is one message receipt, which cannot show that its thread is whole. Open its .sdd folder.",
};

export async function judge(evidence: Evidence, trust: Trust, runner: Runner, log: Log): Promise<Judgement> {
  const { items } = evidence;
  const whereabouts = whereaboutsIn(evidence);
  const signed = await judgeSignedManifests(items, trust, log);
  const { ready, waiting } = joinSecondFiles(items, whereabouts, trust.profiles.available, log);
  const submissions = ready.filter(({ bundle }) => isWholeCase(bundle, log));
  const unjudged = [
    ...whereabouts.unreadable.filter(({ holds }) => holds === "events" || holds === "unknown"),
    ...waiting.map(({ bundle }) => ({
      name: bundle.inputs[0],
      holds: "events" as const,
      caseId: bundle.majorityCaseId,
    })),
  ];
  const list = rootListOf(trust.roots, signed, trust.caseId);
  const pairing = { list, signed, targetCase: trust.caseId, unjudged };
  const pairs = pairWithRoots(claimantsAmong(submissions, items), {
    ...pairing,
    isListIncomplete: trust.unread.length > 0,
  });
  const pairsById = new Map(pairs.map((pair) => [pair.claimant.id, pair]));
  const rootOf = (id: string): RootOfCase => rootIn(pairsById.get(id) as Pair);
  const tasks = await runner.run(verifyTaskEvidence(items, submissions, trust));

  const found = [
    await verifyCases(trust.profileUnavailable ? [] : submissions, rootOf, tasks, trust, runner, log),
    items.flatMap((item): Found[] => {
      if (item.content.kind !== "disclosure") return [];
      const verified = verifyDisclosure(item.id, item.content.disclosure, rootOf(item.id));
      return [{ dossier: disclosureDossier(verified), items: [item] }];
    }),
  ];
  for (const item of items)
    found.push((await auditOfItem(item, trust, runner)).map((dossier) => ({ dossier, items: [item] })));
  found.push(await receiptDossiers(items, trust, runner, log), tasks.found);
  const records = trust.records.concat(signedRecords(signed));
  const dossiers = withBasis(found.flat(), whereabouts, trustUsedAmong(records));
  for (const { record, content } of items) {
    const refusal = FOR_SEALING_ONLY[content.kind];
    if (refusal) log.error(record.name, refusal);
  }
  const reconciliation = reconcile({
    ...pairing,
    pairs,
    unreadTrust: trust.unread,
    rebuiltRoots: new Map(dossiers.map(({ result }) => [result.id, result.computed_root])),
    digests: new Map(items.map(({ id, record }) => [id, record.sha256])),
  });
  for (const { inputs, message } of reconciliation.filter(isError)) log.error(inputs[0] ?? "", message);

  return {
    dossiers: new Map(dossiers.map((dossier) => [dossier.result.id, dossier])),
    report: {
      format: "caseverify-report/1",
      tool: TOOL,
      inputs: evidence.records,
      trust: records,
      errors: log.errors,
      notes: log.notes,
      reconciliation,
      results: dossiers.map(({ result }) => result),
    },
  };
}

function claimantsAmong(submissions: readonly Submission[], items: readonly EvidenceItem[]): Claimant[] {
  const bundles = submissions.map(
    ({ id, bundle: { inputs, majorityCaseId, document, events } }): Claimant => {
      const statedRoot = (document?.get("case_merkle_root") ?? events[0]?.node.get("case_merkle_root"))
        ?.string;
      return { id, kind: "bundle", inputs, caseId: majorityCaseId, statedRoot };
    },
  );
  const disclosures = items.flatMap(({ id, content }): Claimant[] => {
    if (content.kind !== "disclosure") return [];
    const { inputs, majorityCaseId, statedRoot } = content.disclosure;
    return [{ id, kind: "disclosure", inputs, caseId: majorityCaseId, statedRoot }];
  });
  return [...bundles, ...disclosures];
}

type RootOfCase = Pick<CaseTrust, "given" | "caseId" | "shortfalls">;

function rootIn({ judgedBy, targetCase }: Pair): RootOfCase {
  return { given: judgedBy.given, caseId: targetCase, shortfalls: judgedBy.problems };
}

/** Each result is followed by those inside it. What lay inside a case that could not be judged is left out with it. */
function withBasis(
  found: readonly Found[],
  { filesOf, notesOn }: Whereabouts,
  trustUsed: ReturnType<typeof trustUsedAmong>,
): Judged[] {
  const byParent = groupBy(found, ({ dossier }) => dossier.result.parent);
  return (byParent.get(undefined) ?? []).flatMap((outer) => {
    const [first, ...others] = outer.items as [EvidenceItem, ...EvidenceItem[]];
    // Thousands of threads share one folder's list of files, so it is not copied.
    const files = others.length > 0 ? [...new Set([first, ...others].flatMap(filesOf))] : filesOf(first);
    const notes = outer.notes ? [...[first, ...others].flatMap(notesOn), ...outer.notes] : notesOn(first);
    const inputSha256 =
      first.content.kind === "store" ? undefined : outer.items?.map(({ record }) => record.sha256);
    return [outer, ...(byParent.get(outer.dossier.result.id) ?? [])].map(
      ({ dossier, alsoUsed = [] }): Judged => {
        if (inputSha256 && dossier === outer.dossier) dossier.result.input_sha256 = inputSha256;
        const trust = (): Report["trust"] => trustUsed(dossier.result, alsoUsed);
        return { ...dossier, basis: { itemId: first.id, fileId: first.fileId, files, notes, trust } };
      },
    );
  });
}

/** Judged as a case of its own, each event of a sound case would be rejected. */
function isWholeCase({ document, events, inputs }: Bundle, log: Log): boolean {
  const isLoneEvent = !document && events.length === 1;
  if (isLoneEvent)
    log.error(inputs[0], "This is a single event, and not a case. Put all of a case's events in one file.");
  return !isLoneEvent;
}

async function verifyCases(
  submissions: readonly Submission[],
  rootOf: (id: string) => RootOfCase,
  tasks: TaskEvidenceResults,
  trust: Trust,
  runner: Runner,
  log: Log,
): Promise<Found[]> {
  const found: Found[] = [];
  for (const [done, { id, bundle, items }] of submissions.entries()) {
    const total = submissions.length;
    const overall = total > 2 ? { stage: "Verifying cases", done, total } : undefined;
    const attached = new Map([
      ...(await judgeMessageReceipts(bundle, trust, runner)),
      ...tasks.verdictsIn({ id, bundle }),
    ]);
    const root = rootOf(id);
    const verified = await runner.run(
      log.attempt(bundle.inputs[0], verifyCase(id, bundle, { ...root, attached, profiles: trust.profiles })),
      overall,
    );
    if (!verified) continue;
    if (!verified.result.anchored && root.shortfalls?.length)
      verified.result.root_problems = [...root.shortfalls];
    const dossier = caseDossier(verified);
    const ofAudit = new Log();
    const audits = await auditOfCase(dossier, trust, runner, ofAudit, overall);
    log.include(ofAudit);
    const receiptKinds = new Set(bundle.receipts.map(({ node }) => node.get("kind")?.string));
    found.push(
      {
        dossier,
        items,
        notes: ofAudit.notes,
        alsoUsed: usedForReceipts(receiptKinds, authoritySetting(trust)),
      },
      ...audits.map((audit) => ({ dossier: audit })),
    );
  }
  return found;
}
