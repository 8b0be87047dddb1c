import { isCase } from "../../evidence/case/details.ts";
import type { VerifiedCase } from "../../evidence/case/result.ts";
import { SIMULATION_ID } from "../../evidence/case/what-if/simulate.ts";
import { isTraffic, type TrafficDetails } from "../../evidence/traffic/details.ts";
import { auditIdOf } from "../../evidence/traffic/index.ts";
import type { Evaluation } from "../../verify/workspace.ts";
import type { Judged } from "../../views/basis.ts";

/** What one verification produced, which is all that a query can read. */
export class OpenResults {
  evaluation: Evaluation | undefined;
  simulation: Judged | undefined;
  readonly #running = new AbortController();
  /** Aborted when the verification is cancelled or replaced, to stop all work on these results. */
  readonly signal: AbortSignal = this.#running.signal;

  close(): void {
    this.#running.abort();
  }

  details(id: string): Judged {
    const details = id === SIMULATION_ID ? this.simulation : this.evaluation?.allDetails.get(id);
    if (!details) throw new Error("That result is no longer open.");
    return details;
  }

  /** The protocol audit of a capture or of a case. For a case, the case is returned too. */
  audit(id: string): [TrafficDetails, VerifiedCase | undefined] {
    const own = this.details(id);
    const audit = isCase(own) ? this.details(auditIdOf(id)) : own;
    if (!isTraffic(audit)) throw new Error("That result holds no traffic.");
    return [audit, isCase(own) ? own.verified : undefined];
  }

  case(id: string): VerifiedCase {
    const details = this.details(id);
    if (!isCase(details)) throw new Error("That result is not a case.");
    return details.verified;
  }
}
