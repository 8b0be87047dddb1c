// Hands each piece of evidence to the verifier of its kind.
import { groupBy } from "../base/collections.ts";
import type { Runner } from "../base/task.ts";
import { TOOL } from "../base/tool.ts";
import type { Bundle } from "../evidence/case/bundle.ts";
import { disclosureDossier } from "../evidence/case/disclosure/dossier.ts";
import { verifyDisclosure } from "../evidence/case/disclosure/verify.ts";
import { caseDossier } from "../evidence/case/dossier.ts";
import { verifyCase } from "../evidence/case/verify.ts";
import type { Content } from "../intake/content.ts";
import type { Log } from "../intake/log.ts";
import type { Dossier } from "../result/dossier.ts";
import type { Report } from "../result/report.ts";
import { judgeMessageReceipts } from "./attached.ts";
import { auditOfCase, auditOfItem } from "./auditing.ts";
import type { Evidence } from "./evidence-door.ts";
import { type Pair, pairWithRoots } from "./pairing.ts";
import { receiptDossiers } from "./receipts.ts";
import { isError, reconcile } from "./reconcile.ts";
import { joinSecondFiles, type Submission } from "./second-files.ts";
import { judgeSignedManifests, signedRecords } from "./signed-roots.ts";
import { type TaskEvidenceResults, verifyTaskEvidence } from "./task-evidence.ts";
import type { Trust } from "./trust-door.ts";

export interface Judgement {
  report: Report;
  /** By result id. */
  dossiers: ReadonlyMap<string, Dossier>;
}

const FOR_SEALING_ONLY: Partial<Record<Content["kind"], string>> = {
  mapping: "This is a mapping, which is for sealing a capture.",
  "message-receipt":
    "This is one message receipt, which cannot show that its thread is whole. Open its .sdd folder.",
};

export async function judge(evidence: Evidence, trust: Trust, runner: Runner, log: Log): Promise<Judgement> {
  const { items } = evidence;
  const signed = await judgeSignedManifests(items, trust, log);
  const submissions = joinSecondFiles(evidence, trust.profiles.available, log).filter(({ bundle }) =>
    isWholeCase(bundle, log),
  );
  const disclosures = items.flatMap(({ id, content }) =>
    content.kind === "disclosure" ? [{ id, bundle: content.disclosure }] : [],
  );
  const ofCases = pairWithRoots(submissions, trust, signed);
  const ofDisclosures = pairWithRoots(disclosures, trust, signed);
  const tasks = await runner.run(verifyTaskEvidence(items, submissions, trust));
  const found = [
    await verifyCases(trust.profileUnavailable ? [] : ofCases.pairs, tasks, trust, runner, log),
    ofDisclosures.pairs.map(({ id, bundle, ...root }) =>
      disclosureDossier(verifyDisclosure(id, bundle, root)),
    ),
  ];
  for (const item of items) found.push(await auditOfItem(item, trust, runner));
  found.push(await receiptDossiers(items, trust, runner, log), tasks.dossiers);
  const dossiers = afterTheirParents(found.flat());
  for (const { record, content } of items) {
    const refusal = FOR_SEALING_ONLY[content.kind];
    if (refusal) log.error(record.name, refusal);
  }
  // A disclosure does not stand in for a listed case's bundle, unless disclosures are all there is.
  const reconciliation = reconcile(
    submissions.length > 0 ? ofCases : ofDisclosures,
    new Map(dossiers.map(({ result }) => [result.id, result.computed_root])),
    new Set(trust.asFile.file.roots?.map(({ case_merkle_root }) => case_merkle_root)),
  );
  for (const { inputs, message } of reconciliation.filter(isError)) log.error(inputs[0] ?? "", message);
  return {
    dossiers: new Map(dossiers.map((dossier) => [dossier.result.id, dossier])),
    report: {
      format: "caseverify-report/1",
      tool: TOOL,
      inputs: evidence.records,
      trust: trust.records.concat(signedRecords(signed)),
      errors: log.errors,
      notes: log.notes,
      reconciliation,
      results: dossiers.map(({ result }) => result),
    },
  };
}

/** What lay inside a case that could not be judged is left out with it. */
function afterTheirParents(dossiers: readonly Dossier[]): Dossier[] {
  const byParent = groupBy(dossiers, ({ result }) => result.parent);
  return (byParent.get(undefined) ?? []).flatMap((dossier) => [
    dossier,
    ...(byParent.get(dossier.result.id) ?? []),
  ]);
}

/** Judged as a case of its own, each event of a sound case would be rejected. */
function isWholeCase({ document, events, inputs }: Bundle, log: Log): boolean {
  const isLoneEvent = !document && events.length === 1;
  if (isLoneEvent)
    log.error(inputs[0], "This is a single event, and not a case. Put all of a case's events in one file.");
  return !isLoneEvent;
}

async function verifyCases(
  pairs: readonly Pair<Submission>[],
  tasks: TaskEvidenceResults,
  trust: Trust,
  runner: Runner,
  log: Log,
): Promise<Dossier[]> {
  const dossiers: Dossier[] = [];
  for (const [done, { id, bundle, given, caseId, shortfalls }] of pairs.entries()) {
    const overall = pairs.length > 2 ? { stage: "Verifying cases", done, total: pairs.length } : undefined;
    const attached = new Map([
      ...(await judgeMessageReceipts(bundle, trust, runner)),
      ...tasks.verdictsIn({ id, bundle }),
    ]);
    const verified = await runner.run(
      log.attempt(
        bundle.inputs[0],
        verifyCase(id, bundle, { given, caseId, shortfalls, attached, profiles: trust.profiles }),
      ),
      overall,
    );
    const dossier = verified && caseDossier(verified);
    if (dossier) dossiers.push(dossier, ...(await auditOfCase(dossier, trust, runner, log, overall)));
  }
  return dossiers;
}
