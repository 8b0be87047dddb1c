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
import { type Item, type OpenedFile, openFile, type Reading } from "./open/open.ts";
import { releaser } from "./open/release.ts";

interface Admission {
  offers: Offer[];
  evidence: Evidence;
  trust: AdmittedTrust;
}

/** The inputs, judged. */
export interface Evaluation extends Admission, Judgement {}

/** Holds the open files, so that a change of trust judges them again without reading them again. */
export class Workspace {
  readonly #opened = new Map<string, OpenedFile>();

  /** `onItem` hears of what is newly read among the evidence, long before anything is judged. */
  async evaluate(
    inputs: VerificationInputs,
    options: RunOptions = {},
    onItem?: (item: Item) => void,
  ): Promise<Evaluation> {
    const runner = new Runner(options);
    const diagnostics = new Diagnostics();
    const { audit = "small", mostAudited, isLean, threads } = inputs;
    const admitted = await this.admit(inputs, runner, diagnostics, onItem);
    return {
      ...admitted,
      ...(await judge({ ...admitted, extent: { audit, mostAudited, isLean, threads } }, runner, diagnostics)),
    };
  }

  /** Reads the files and sorts them into evidence and trust, judging nothing. */
  async admit(
    inputs: VerificationInputs,
    runner: Runner,
    diagnostics: Diagnostics,
    onItem?: (item: Item) => void,
  ): Promise<Admission> {
    const wanted = new Set([...inputs.evidence, ...inputs.trust].map(({ id }) => id));
    for (const id of this.#opened.keys()) if (!wanted.has(id)) this.#opened.delete(id);
    return await this.#admitFiles(inputs, runner, diagnostics, onItem);
  }

  /** The trust without anything that came with the evidence. It can be asked for while the evidence is being read. */
  async ownTrust(inputs: VerificationInputs, runner: Runner): Promise<AdmittedTrust> {
    return (await this.#admitFiles({ ...inputs, evidence: [] }, runner, new Diagnostics())).trust;
  }

  /** The SHA-256 of each open file, by its id. */
  digests(): Map<string, string | undefined> {
    return new Map([...this.#opened].map(([id, { records }]) => [id, records[0]?.sha256]));
  }

  async #admitFiles(
    inputs: VerificationInputs,
    runner: Runner,
    diagnostics: Diagnostics,
    onItem?: (item: Item) => void,
  ): Promise<Admission> {
    const release = inputs.keptBytes === undefined ? undefined : releaser(inputs.keptBytes, runner.hasher);
    const evidence = admitEvidence(
      await this.#open(inputs.evidence, { runner, onItem, release }),
      diagnostics,
    );
    const offered = offersIn(evidence, diagnostics);
    const arrivals = await this.#open(inputs.trust.map(withKeyRecognized), { runner });
    const trust = admitTrust(inputs, arrivals, { evidence, offered }, diagnostics);
    return {
      evidence,
      trust,
      offers: standingOffers(offered, inputs.adopted, trust, diagnostics),
    };
  }

  async #open<F extends GivenFile>(
    files: readonly F[],
    reading: Reading,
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
      if (overall) await reading.runner.pause(overall);
      const opened =
        this.#opened.get(file.id) ?? (await openFile(sources(done), placeOf(file), { ...reading, overall }));
      if (reading.release) opened.originals = [];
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
