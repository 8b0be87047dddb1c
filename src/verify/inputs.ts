import type { Origin } from "../report/report.ts";
import type { GivenRoot } from "../trust/root.ts";
import type { TrustFile } from "../trust/trust-file.ts";
import type { Source } from "./open/open.ts";

export interface GivenFile extends Source {
  /** Stays the same for as long as the file is open, so that it is read only once. */
  id: string;
  /** Files that arrived together share a number. */
  batch: number;
}

/** Everything that a report depends on. Evidence and trust never share a list. */
export interface VerificationInputs<F = GivenFile> {
  evidence: readonly F[];
  trust: readonly (F & { origin: Origin })[];
  pastedRoots: readonly GivenRoot[];
  /** Trust material that came with the evidence and that the reviewer took up, by offer id. */
  adopted: Readonly<Record<string, Origin>>;
  /** An id or a digest, or the `id` of one of the trust files. */
  profile?: string;
  caseId?: string;
  asOf?: string;
  /** The task id of the one thread of message receipts to verify. */
  thread?: string;
  /** Whose capability card or Task Evidence this should be. */
  expectedIssuer?: string;
  /** Where the two differ, these take its place. */
  expectedCardIssuer?: string;
  expectedAuthority?: string;
  /** Audit the exchanges of a case however many there are. */
  auditLarge?: boolean;
  /** What the reviewer entered on the page. It comes before any file's settings. */
  entered?: TrustFile;
}

export const NO_INPUTS: VerificationInputs<never> = { evidence: [], trust: [], pastedRoots: [], adopted: {} };
