import type { GivenRoot } from "../core/anchors/root.ts";
import type { AuditScope, Extent } from "../evidence/kind.ts";
import type { Source } from "../intake/files.ts";
import type { Origin } from "../report/report.ts";
import type { Settings } from "../trust/settings.ts";
import type { HmacKey } from "../trust/stated.ts";
import type { TrustFile } from "../trust/trust-file.ts";

export interface GivenFile extends Source {
  /** Stays the same for as long as the file is open, so that it is read only once. */
  id: string;
  /** Files that arrived together share a number. */
  batch: number;
  /** For the inputs of which only the reviewer can say what they are, or whose. */
  readAs?:
    | ({ kind: "hmac-key" } & Pick<HmacKey, "folder">)
    | { kind: "body"; seq: string; taskId?: string }
    | { kind: "table"; name: string }
    | { kind: "records"; party: string };
}

/** Everything that a report depends on. Evidence and trust never share a list. */
export interface VerificationInputs<F = GivenFile> extends Settings, Partial<Extent> {
  /** If set, no review can be saved: past this many bytes, the evidence is let go, and read again when its turn comes. */
  keptBytes?: number;
  evidence: readonly F[];
  trust: readonly (F & { origin: Origin })[];
  /** The digests of the rulebooks and tables not to use, of those that came in an archive or were adopted. */
  withdrawn?: readonly string[];
  pastedRoots: readonly GivenRoot[];
  /** By offer id: the trust that came with the evidence and that the reviewer adopted, and who they say it is from. */
  adopted: Readonly<Record<string, Origin>>;
  /** An id or a digest, or the `id` of one of the trust files. */
  profile?: string;
  /** What the reviewer entered on the page. It comes before any file's settings. */
  entered?: TrustFile;
}

export const NO_INPUTS: VerificationInputs<never> = { evidence: [], trust: [], pastedRoots: [], adopted: {} };

/** The scope that the library's two options, or the two flags, ask for. */
export function auditScope({ auditLarge, noAudit }: { auditLarge?: boolean; noAudit?: boolean }): AuditScope {
  if (noAudit) return "none";
  return auditLarge ? "all" : "small";
}
