import { groupBy } from "../base/collections.ts";
import { Runner, type RunOptions } from "../base/task.ts";
import { TOOL } from "../base/tool.ts";
import { accelerateHashing } from "../crypto/sha256.ts";
import type { Bundle } from "../evidence/case/bundle.ts";
import { disclosureDossier } from "../evidence/case/disclosure/dossier.ts";
import { verifyDisclosure } from "../evidence/case/disclosure/verify.ts";
import { caseDossier } from "../evidence/case/dossier.ts";
import { verifyCase } from "../evidence/case/verify.ts";
import { placesAmong } from "../evidence/receipts/store/layout.ts";
import type { Content } from "../intake/content.ts";
import { isNamedHmacKey } from "../intake/hmac-key.ts";
import { Log } from "../intake/log.ts";
import { type OpenedFile, openFile } from "../intake/open.ts";
import type { Dossier } from "../result/dossier.ts";
import type { Report } from "../result/report.ts";
import { judgeMessageReceipts } from "./attached.ts";
import { auditOfCase, auditOfItem } from "./auditing.ts";
import type { Desk, DeskFile } from "./desk.ts";
import { type Evidence, sortEvidence } from "./evidence-door.ts";
import { type Offer, offersIn } from "./offers.ts";
import { type Pair, pairWithRoots } from "./pairing.ts";
import { receiptDossiers } from "./receipts.ts";
import { isError, reconcile } from "./reconcile.ts";
import { joinSecondFiles, type Submission } from "./second-files.ts";
import { judgeSignedManifests, signedRecords } from "./signed-roots.ts";
import { gatherTrust, type Trust } from "./trust-door.ts";

/** One desk, judged. */
export interface Evaluation {
  report: Report;
  /** By result id. */
  dossiers: ReadonlyMap<string, Dossier>;
  offers: Offer[];
  evidence: Evidence;
  trust: Trust;
}

const FOR_SEALING_ONLY: Partial<Record<Content["kind"], string>> = {
  mapping: "This is a mapping, which is for sealing a capture.",
  "message-receipt":
    "This is one message receipt, which cannot show that its thread is whole. Open its .sdd folder.",
};

/** Holds the open files, so that a change of trust judges them again without reading them again. */
export class Workspace {
  readonly #opened = new Map<string, OpenedFile>();

  async evaluate(desk: Desk, options: RunOptions = {}): Promise<Evaluation> {
    const runner = new Runner(options);
    const log = new Log();
    const { evidence, offers, trust } = await this.admit(desk, runner, log);
    const signed = await judgeSignedManifests(evidence.items, trust, log);
    const submissions = joinSecondFiles(evidence, trust.profiles.available, log).filter(({ bundle }) =>
      isWholeCase(bundle, log),
    );
    const disclosures = evidence.items.flatMap(({ id, content }) =>
      content.kind === "disclosure" ? [{ id, bundle: content.disclosure }] : [],
    );
    const [ofCases, ofDisclosures] = [
      pairWithRoots(submissions, trust, signed),
      pairWithRoots(disclosures, trust, signed),
    ];
    const dossiers = await verifyCases(trust.profileUnavailable ? [] : ofCases.pairs, trust, runner, log);
    for (const { id, bundle, ...root } of ofDisclosures.pairs)
      dossiers.push(disclosureDossier(verifyDisclosure(id, bundle, root)));
    // A disclosure does not stand in for a listed case's bundle, unless disclosures are all there is.
    const pairing = submissions.length > 0 ? ofCases : ofDisclosures;
    for (const item of evidence.items) dossiers.push(...(await auditOfItem(item, trust, runner)));
    for (const dossier of await receiptDossiers(evidence.items, desk.thread, trust, runner, log))
      dossiers.push(dossier);
    for (const { record, content } of evidence.items) {
      const refusal = FOR_SEALING_ONLY[content.kind];
      if (refusal) log.error(record.name, refusal);
    }
    const reconciliation = reconcile(
      pairing,
      new Map(dossiers.map(({ result }) => [result.id, result.computed_root])),
    );
    for (const { inputs, message } of reconciliation.filter(isError)) log.error(inputs[0] ?? "", message);
    const report: Report = {
      format: "caseverify-report/1",
      tool: TOOL,
      inputs: evidence.records,
      trust: trust.records.concat(signedRecords(signed)),
      errors: log.errors,
      notes: log.notes,
      reconciliation,
      results: dossiers.map(({ result }) => result),
    };
    return {
      report,
      dossiers: new Map(dossiers.map((dossier) => [dossier.result.id, dossier])),
      offers,
      evidence,
      trust,
    };
  }

  /** Reads the desk's files and sorts them into evidence and trust, judging nothing. */
  async admit(
    desk: Desk,
    runner: Runner,
    log: Log,
  ): Promise<Pick<Evaluation, "evidence" | "offers" | "trust">> {
    await accelerateHashing();
    const wanted = new Set([...desk.evidence, ...desk.trust].map(({ id }) => id));
    for (const id of this.#opened.keys()) if (!wanted.has(id)) this.#opened.delete(id);
    const evidence = sortEvidence(await this.#open(desk.evidence, runner), log);
    const offered = offersIn(evidence, log);
    const trust = gatherTrust(
      desk,
      await this.#open(desk.trust.map(withKeyRecognized), runner),
      offered,
      log,
    );
    return {
      evidence,
      trust,
      offers: offered.map(({ offer }) => ({ ...offer, adoptedAs: desk.adopted[offer.id] })),
    };
  }

  /** The SHA-256 of each open file, by its id. */
  digests(): Map<string, string | undefined> {
    return new Map([...this.#opened].map(([id, { records }]) => [id, records[0]?.sha256]));
  }

  async #open<F extends DeskFile>(
    files: readonly F[],
    runner: Runner,
  ): Promise<{ file: F; opened: OpenedFile }[]> {
    const arrivals: { file: F; opened: OpenedFile }[] = [];
    const places = new Map(
      [...groupBy(files, ({ batch }) => batch)].map(([batch, together]) => [
        batch,
        placesAmong(together.map(({ name }) => name)),
      ]),
    );
    for (const [done, file] of files.entries()) {
      const overall = files.length > 2 ? { stage: "Reading files", done, total: files.length } : undefined;
      const opened =
        this.#opened.get(file.id) ??
        (await openFile(file, places.get(file.batch)?.(file.name), runner, overall));
      this.#opened.set(file.id, opened);
      arrivals.push({ file, opened });
    }
    return arrivals;
  }
}

/** Among the reviewer's own files, an HMAC key can go by its name. */
function withKeyRecognized<F extends DeskFile>(file: F): F {
  return !file.readAs && !file.contained && isNamedHmacKey(file.name)
    ? { ...file, readAs: { kind: "hmac-key" } }
    : file;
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
  trust: Trust,
  runner: Runner,
  log: Log,
): Promise<Dossier[]> {
  const dossiers: Dossier[] = [];
  for (const [done, { id, bundle, given, caseId, shortfalls }] of pairs.entries()) {
    const overall = pairs.length > 2 ? { stage: "Verifying cases", done, total: pairs.length } : undefined;
    const attached = new Map(await judgeMessageReceipts(bundle, trust, runner));
    const verified = await runner.run(
      log.attempt(
        bundle.inputs[0],
        verifyCase(id, bundle, { given, caseId, shortfalls, attached, profiles: trust.profiles }),
      ),
      overall,
    );
    const dossier = verified && caseDossier(verified);
    if (dossier) dossiers.push(dossier, ...(await auditOfCase(dossier, trust, runner, overall)));
  }
  return dossiers;
}
