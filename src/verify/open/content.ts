import type { SignedConfirmation } from "../../core/anchors/confirmation.ts";
import type { SignedManifest } from "../../core/anchors/signed-manifest.ts";
import type { EvidenceKind } from "../../evidence/kind.ts";
import type { JsonNode } from "../../json/node.ts";
import type { TrustDocument } from "../../trust/recognize.ts";
import type { StatedTrust } from "../../trust/stated.ts";

/** What one plain file holds. What it may do depends on whether it was given as evidence or as trust. */
export type Content =
  /** `isPart` marks one file of a folder, which its kind gathers into one piece of evidence. */
  | { role: "evidence"; kind: EvidenceKind; evidence: unknown; isPart?: boolean }
  /** Among the evidence it is only offered. */
  | ({ role: "trust" } & TrustDocument)
  /** These three count by their signatures, however they arrive. */
  | { role: "signed-manifest"; manifest: SignedManifest }
  | { role: "confirmation"; signed: SignedConfirmation }
  | { role: "time-stamp" }
  /** An HMAC key, a message's body or a reference table. Any bytes can be one, so only the reviewer can say that they are. */
  | { role: "declared"; stated: StatedTrust }
  | { role: "mapping"; document: JsonNode }
  | { role: "secret" }
  /**
   * `isJson` says whether anyone could have taken it for evidence. `faultAsTrust` says why a table cannot be
   * read as a list of roots, which matters only if it was given as one. So does `isSpoiltRulebook`.
   */
  | {
      role: "other";
      description: string;
      isJson: boolean;
      /** Such as a PDF, which a reviewer may take for checked. */
      isDocument?: boolean;
      faultAsTrust?: string;
      isSpoiltRulebook?: boolean;
    };
