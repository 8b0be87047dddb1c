import type { Capture } from "../../a2a/model.ts";
import type { Bundle } from "../../evidence/case/read/bundle.ts";
import type { Disclosure } from "../../evidence/case/read/disclosure.ts";
import type { CapabilityCard } from "../../evidence/receipts/read/card.ts";
import type { StoreFile } from "../../evidence/receipts/read/lines.ts";
import type { TaskEvidence } from "../../evidence/task/find.ts";
import type { JsonNode } from "../../json/node.ts";
import type { InputRecord } from "../../report/report.ts";
import type { Mapping } from "../../seal/mapping.ts";
import type { Body } from "../../trust/body.ts";
import type { Profile } from "../../trust/profile/profile.ts";
import type { RootRecord } from "../../trust/root.ts";
import type { SignedManifest } from "../../trust/signed-manifest.ts";
import type { RowError } from "../../trust/spreadsheet.ts";
import type { TrustFile } from "../../trust/trust-file.ts";

/** The one .sdd folder that an HMAC key is for, by its path or by its id. */
export interface KeyFolder {
  path?: string;
  id?: string;
}

/** What one plain file can hold. */
export type Content =
  | { kind: "bundle" | "exchanges"; bundle: Bundle }
  | { kind: "capture"; capture: Capture }
  | { kind: "card"; card: JsonNode }
  | { kind: "disclosure"; disclosure: Disclosure }
  | { kind: "store-file"; file: StoreFile }
  /** Not one file, but all the store files of a `.sdd` folder, which the evidence door gathers. */
  | { kind: "store"; files: StoreFile[]; records: InputRecord[] }
  | { kind: "message-receipt"; receipt: JsonNode }
  | { kind: "capability-card"; card: CapabilityCard }
  | { kind: "task-evidence"; evidence: TaskEvidence; document: JsonNode }
  | { kind: "mapping"; mapping: Mapping }
  | { kind: "roots"; roots: RootRecord[]; rowErrors: RowError[] }
  | { kind: "signed-manifest"; manifest: SignedManifest }
  | { kind: "trust-file"; file: TrustFile }
  | { kind: "profile"; profile: Profile }
  | { kind: "hmac-key"; key: Uint8Array; folder?: KeyFolder }
  | { kind: "body"; body: Body }
  | { kind: "private-key" }
  /**
   * `isJson` says whether anyone could have taken it for evidence. `faultAsTrust` says why a table cannot be
   * read as a list of roots, which matters only if it was given as one.
   */
  | { kind: "other"; description: string; isJson: boolean; faultAsTrust?: string };
