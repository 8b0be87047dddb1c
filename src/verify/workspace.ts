import { groupBy } from "../base/collections.ts";
import { Runner, type RunOptions } from "../base/job.ts";
import { LAYOUT } from "../evidence/registry.ts";
import { type Place, whyUnread } from "../intake/files.ts";
import { isNamedHmacKey } from "../intake/hmac-key.ts";
import { readingAhead } from "../intake/read-ahead.ts";
import { Diagnostics } from "../report/diagnostics.ts";
import { admitEvidence, type Evidence } from "./admit-evidence.ts";
import { type AdmittedTrust, admitTrust } from "./admit-trust.ts";
import type { GivenFile, VerificationInputs } from "./inputs.ts";
import { type Judgement, judge } from "./judge.ts";
import { type Offer, offersIn, standingOffers } from "./offers.ts";
import { type OpenedFile, openFile } from "./open/open.ts";

/** The inputs, judged. */
export interface Evaluation extends Judgement {
  offers: Offer[];
  evidence: Evidence;
  trust: AdmittedTrust;
}

/** Holds the open files, so that a change of trust judges them again without reading them again. */
export class Workspace {
  readonly #opened = new Map<string, OpenedFile>();

  async evaluate(inputs: VerificationInputs, options: RunOptions = {}): Promise<Evaluation> {
    const runner = new Runner(options);
    const diagnostics = new Diagnostics();
    const { auditLarge = false, noAudit = false } = inputs;
    const admitted = await this.admit(inputs, runner, diagnostics);
    return {
      ...admitted,
      ...(await judge({ ...admitted, auditLarge, noAudit }, runner, diagnostics)),
    };
  }

  /** Reads the files and sorts them into evidence and trust, judging nothing. */
  async admit(
    inputs: VerificationInputs,
    runner: Runner,
    diagnostics: Diagnostics,
  ): Promise<Pick<Evaluation, "evidence" | "offers" | "trust">> {
    const wanted = new Set([...inputs.evidence, ...inputs.trust].map(({ id }) => id));
    for (const id of this.#opened.keys()) if (!wanted.has(id)) this.#opened.delete(id);
    const evidence = admitEvidence(await this.#open(inputs.evidence, runner), diagnostics, inputs.copies);
    const offered = offersIn(evidence, diagnostics);
    const arrivals = await this.#open(inputs.trust.map(withKeyRecognized), runner);
    const trust = admitTrust(inputs, arrivals, { evidence, offered }, diagnostics);
    return {
      evidence,
      trust,
      offers: standingOffers(offered, inputs.adopted, trust),
    };
  }

  /** The SHA-256 of each open file, by its id. */
  digests(): Map<string, string | undefined> {
    return new Map([...this.#opened].map(([id, { records }]) => [id, records[0]?.sha256]));
  }

  async #open<F extends GivenFile>(
    files: readonly F[],
    runner: Runner,
  ): Promise<{ file: F; opened: OpenedFile }[]> {
    const arrivals: { file: F; opened: OpenedFile }[] = [];
    const places = new Map(
      [...groupBy(files, ({ batch }) => batch)].map(([batch, together]) => [
        batch,
        LAYOUT(together.map(({ name }) => name)),
      ]),
    );
    const placeOf = ({ batch, name }: F): Place | undefined => places.get(batch)?.(name);
    const sources = readingAhead(
      files,
      (file) => !this.#opened.has(file.id) && !whyUnread(file.name, placeOf(file)),
    );
    for (const [done, file] of files.entries()) {
      const overall = files.length > 2 ? { stage: "Reading files", done, total: files.length } : undefined;
      // A small file is read in one step, which would never report progress.
      if (overall) await runner.pause(overall);
      const opened =
        this.#opened.get(file.id) ?? (await openFile(sources(done), placeOf(file), runner, overall));
      this.#opened.set(file.id, opened);
      arrivals.push({ file, opened });
    }
    return arrivals;
  }
}

/** Among the reviewer's own files, an HMAC key can go by its name. */
function withKeyRecognized<F extends GivenFile>(file: F): F {
  return !file.readAs && !file.contained && isNamedHmacKey(file.name)
    ? { ...file, readAs: { kind: "hmac-key" } }
    : file;
}
