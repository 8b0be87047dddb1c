import { lazy, memoize } from "../../base/collections.ts";
import { type Progress, Runner } from "../../base/job.ts";
import type { ReadableCase, VerifiedCase } from "../../evidence/case/index.ts";
import { isCase, SIMULATION_ID } from "../../evidence/case/index.ts";
import type { AuditScope } from "../../evidence/kind.ts";
import { auditOfCase, isTraffic, type TrafficDetails, waitsToBeAsked } from "../../evidence/traffic/index.ts";
import { SCREEN } from "../../report/audience.ts";
import type { VerificationInputs } from "../../verify/inputs.ts";
import type { Evaluation, Workspace } from "../../verify/workspace.ts";
import type { Judged } from "../../views/basis.ts";
import { wordedFor } from "../../views/published.ts";
import { Previews } from "./previews.ts";

/** The audits of a longer queue, and a second reading of its cases, would take several times the memory of its files. */
const MOST_KEPT_TWICE = 100;

const onScreen: (details: Judged) => Judged = memoize((details) => wordedFor(details, SCREEN));

/**
 * What one verification produced, which is all that a query can read. No decision needs the advisory audit of a
 * case, so it is run only when the case is opened or exported.
 */
export class OpenResults {
  evaluation: Evaluation | undefined;
  simulation: Judged | undefined;
  /** Only while the verification runs. */
  previews: Previews | undefined;
  readonly #running = new AbortController();
  /** Aborted when the verification is cancelled or replaced, to stop all work on these results. */
  readonly signal: AbortSignal = this.#running.signal;
  #scope: AuditScope | undefined;
  #whole: (() => Promise<Evaluation>) | undefined;
  /** By the id of the case. */
  readonly #auditing = new Map<string, Promise<Judged>>();
  /** By the audit's own id. */
  readonly #audits = new Map<string, Judged>();

  async evaluate(
    workspace: Workspace,
    inputs: VerificationInputs,
    onProgress: (progress: Progress) => void,
  ): Promise<Evaluation> {
    const { signal } = this;
    const previews = new Previews((runner) => workspace.ownTrust(inputs, runner), signal);
    this.previews = previews;
    const evaluation = await workspace.evaluate(
      { ...inputs, audit: "none" },
      { signal, onProgress },
      (item) => previews.consider(item),
    );
    signal.throwIfAborted();
    this.previews = undefined;
    this.evaluation = evaluation;
    this.#scope = inputs.audit;
    this.#whole = lazy(() =>
      workspace.evaluate({ ...inputs, isLean: evaluation.allDetails.size > MOST_KEPT_TWICE }, { signal }),
    );
    return evaluation;
  }

  /** The evaluation with every case's audit, as the command line gives it. */
  whole(): Promise<Evaluation> {
    if (!this.#whole) throw new Error("Nothing has been verified.");
    return this.#whole();
  }

  close(): void {
    this.#running.abort();
  }

  /** With its private values. An export words it again for its own audience. */
  details(id: string): Judged {
    const details =
      id === SIMULATION_ID ? this.simulation : (this.evaluation?.allDetails.get(id) ?? this.#audits.get(id));
    if (!details) throw new Error("That result is no longer open.");
    return onScreen(details);
  }

  /** The protocol audit of a capture or of a case. For a case, the case is returned too. */
  async audit(id: string): Promise<[TrafficDetails, VerifiedCase | undefined]> {
    const own = this.details(id);
    const audit = isCase(own) ? await this.caseAudit(id) : own;
    if (!audit || !isTraffic(audit)) throw new Error("That result holds no traffic.");
    return [audit, isCase(own) ? own.verified : undefined];
  }

  /** Only a submitted case has one, and only if it has exchanges that are not too many. */
  async caseAudit(id: string): Promise<Judged | undefined> {
    const own = this.evaluation?.allDetails.get(id);
    if (!this.evaluation || !own || !isCase(own)) return undefined;
    const { inputs, exchanges } = own.verified.context.model.bundle;
    if (exchanges.length === 0 || waitsToBeAsked(exchanges.length, this.#scope)) return undefined;
    const run = { trust: this.evaluation.trust, runner: new Runner({ signal: this.signal }) };
    const started =
      this.#auditing.get(id) ??
      auditOfCase({ itemId: id, inputs, exchanges }, own.result.subject, run).then((details) => {
        const audit = { ...details, basis: own.basis };
        this.#audits.set(audit.result.id, audit);
        return audit;
      });
    this.#auditing.set(id, started);
    return await started;
  }

  case(id: string): VerifiedCase {
    const details = this.details(id);
    if (!isCase(details)) throw new Error("That result is not a case.");
    return details.verified;
  }

  /** A case or, while the verification runs, its preview. */
  async readable(id: string): Promise<ReadableCase> {
    return this.previews ? await this.previews.open(id) : this.case(id);
  }
}
