// Hands each piece of evidence to the verifier of its kind.

import { groupBy } from "../base/collections.ts";
import type { Runner } from "../base/job.ts";
import { TOOL } from "../base/tool.ts";
import { caseDetails } from "../evidence/case/details.ts";
import type { Bundle } from "../evidence/case/read/bundle.ts";
import { type CaseTrust, verifyCase, verifyDisclosure } from "../evidence/case/result.ts";
import { joinSecondFiles, type Submission } from "../evidence/case/second-files.ts";
import { disclosureDetails } from "../evidence/case/views/disclosure.ts";
import { judgeMessageReceipts } from "../evidence/receipts/embedded.ts";
import { receiptDetails } from "../evidence/receipts/threads.ts";
import { type TaskEvidenceResults, verifyTaskEvidence } from "../evidence/task/index.ts";
import { auditOfCase, auditOfItem } from "../evidence/traffic/index.ts";
import { Diagnostics } from "../report/diagnostics.ts";
import type { InputNote, Report } from "../report/report.ts";
import { type Claimant, type Pair, pairWithRoots } from "../trust/pairing.ts";
import { authoritySetting, type Trust } from "../trust/resolve.ts";
import { rootListOf } from "../trust/root-list.ts";
import { judgeSignedManifests, signedRecords } from "../trust/signed-roots.ts";
import type { Judged } from "../views/basis.ts";
import type { ResultDetails } from "../views/details.ts";
import type { Evidence, EvidenceItem } from "./admit-evidence.ts";
import type { Content } from "./open/content.ts";
import { isError, reconcile } from "./reconcile.ts";
import { type AlsoUsed, trustUsedAmong, usedForReceipts } from "./trust-used.ts";
import { type Whereabouts, whereaboutsIn } from "./whereabouts.ts";

export interface Judgement {
  report: Report;
  /** By result id. */
  allDetails: ReadonlyMap<string, Judged>;
}

/** A result as its verifier hands it back. One that has a parent is of its parent's items. */
export interface Found {
  details: ResultDetails;
  items?: readonly EvidenceItem[];
  alsoUsed?: AlsoUsed;
  notes?: readonly InputNote[];
}

const FOR_SEALING_ONLY: Partial<Record<Content["kind"], string>> = {
  mapping: "This is a mapping, which is for sealing a capture.",
  "message-receipt":
    "This is one message receipt, which cannot show that its thread is whole. Open its .sdd folder.",
};

export async function judge(
  evidence: Evidence,
  trust: Trust,
  runner: Runner,
  diagnostics: Diagnostics,
): Promise<Judgement> {
  const { items } = evidence;
  const whereabouts = whereaboutsIn(evidence);
  const signed = await judgeSignedManifests(items, trust, diagnostics);
  const { ready, waiting } = joinSecondFiles(items, whereabouts, trust.profiles.available, diagnostics);
  const submissions = ready.filter(({ bundle }) => isWholeCase(bundle, diagnostics));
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
    await verifyCases(trust.profileUnavailable ? [] : submissions, rootOf, tasks, trust, runner, diagnostics),
    items.flatMap((item): Found[] => {
      if (item.content.kind !== "disclosure") return [];
      const verified = verifyDisclosure(item.id, item.content.disclosure, rootOf(item.id));
      return [{ details: disclosureDetails(verified), items: [item] }];
    }),
  ];
  for (const item of items)
    found.push((await auditOfItem(item, trust, runner)).map((details) => ({ details, items: [item] })));
  found.push(await receiptDetails(items, trust, runner, diagnostics), tasks.found);
  const records = trust.records.concat(signedRecords(signed));
  const allDetails = withBasis(found.flat(), whereabouts, trustUsedAmong(records));
  for (const { record, content } of items) {
    const refusal = FOR_SEALING_ONLY[content.kind];
    if (refusal) diagnostics.error(record.name, refusal);
  }
  const reconciliation = reconcile({
    ...pairing,
    pairs,
    unreadTrust: trust.unread,
    rebuiltRoots: new Map(allDetails.map(({ result }) => [result.id, result.computed_root])),
    digests: new Map(items.map(({ id, record }) => [id, record.sha256])),
  });
  for (const { inputs, message } of reconciliation.filter(isError))
    diagnostics.error(inputs[0] ?? "", message);

  return {
    allDetails: new Map(allDetails.map((details) => [details.result.id, details])),
    report: {
      format: "caseverify-report/1",
      tool: TOOL,
      inputs: evidence.records,
      trust: records,
      errors: diagnostics.errors,
      notes: diagnostics.notes,
      reconciliation,
      results: allDetails.map(({ result }) => result),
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
  const byParent = groupBy(found, ({ details }) => details.result.parent);
  return (byParent.get(undefined) ?? []).flatMap((outer) => {
    const [first, ...others] = outer.items as [EvidenceItem, ...EvidenceItem[]];
    // Thousands of threads share one folder's list of files, so it is not copied.
    const files = others.length > 0 ? [...new Set([first, ...others].flatMap(filesOf))] : filesOf(first);
    const notes = outer.notes ? [...[first, ...others].flatMap(notesOn), ...outer.notes] : notesOn(first);
    const inputSha256 =
      first.content.kind === "store" ? undefined : outer.items?.map(({ record }) => record.sha256);
    return [outer, ...(byParent.get(outer.details.result.id) ?? [])].map(
      ({ details, alsoUsed = [] }): Judged => {
        if (inputSha256 && details === outer.details) details.result.input_sha256 = inputSha256;
        const trust = (): Report["trust"] => trustUsed(details.result, alsoUsed);
        return { ...details, basis: { itemId: first.id, fileId: first.fileId, files, notes, trust } };
      },
    );
  });
}

/** Judged as a case of its own, each event of a sound case would be rejected. */
function isWholeCase({ document, events, inputs }: Bundle, diagnostics: Diagnostics): boolean {
  const isLoneEvent = !document && events.length === 1;
  if (isLoneEvent)
    diagnostics.error(
      inputs[0],
      "This is a single event, and not a case. Put all of a case's events in one file.",
    );
  return !isLoneEvent;
}

async function verifyCases(
  submissions: readonly Submission[],
  rootOf: (id: string) => RootOfCase,
  tasks: TaskEvidenceResults,
  trust: Trust,
  runner: Runner,
  diagnostics: Diagnostics,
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
      diagnostics.attempt(
        bundle.inputs[0],
        verifyCase(id, bundle, { ...root, attached, profiles: trust.profiles }),
      ),
      overall,
    );
    if (!verified) continue;
    if (!verified.result.anchored && root.shortfalls?.length)
      verified.result.root_problems = [...root.shortfalls];
    const details = caseDetails(verified);
    const ofAudit = new Diagnostics();
    const audits = await auditOfCase(details, trust, runner, ofAudit, overall);
    diagnostics.include(ofAudit);
    const receiptKinds = new Set(bundle.receipts.map(({ node }) => node.get("kind")?.string));
    found.push(
      {
        details,
        items,
        notes: ofAudit.notes,
        alsoUsed: usedForReceipts(receiptKinds, authoritySetting(trust)),
      },
      ...audits.map((audit) => ({ details: audit })),
    );
  }
  return found;
}
