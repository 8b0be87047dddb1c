// All that a case is judged by, apart from its bundle.

import type { JudgedConfirmation, Statement } from "./anchors/confirmation.ts";
import type { GivenRoot, TrustedRoot } from "./anchors/root.ts";
import type { CaseModel } from "./format/model.ts";
import type { InputRecord } from "./public-types.ts";
import type { TrustedProfiles } from "./rules/profile/profile.ts";
import type { References } from "./rules/reference.ts";
import type { Rulebook } from "./rules/rulebook.ts";

export interface CaseTrust {
  /** The root given for the case, even if the sender gave it. */
  given?: GivenRoot;
  /** The case id that the reviewer expects, if they stated one. */
  caseId?: string;
  profiles: TrustedProfiles;
  rulebooks?: readonly Rulebook[];
  /** The rows of their reference tables. */
  references?: References;
  /** By receipt hash: the verdict of the verifier that knows that kind of receipt. */
  attached?: ReadonlyMap<string, AttachedVerdict>;
  /** Without them, every document that the case names is absent. */
  files?: DocumentFiles;
  custody?: CustodyTrust;
}

/** What others than the sealer say of the open cases, and what the reviewer demands of them. Names are `comparableText`. */
export interface CustodyTrust {
  /** The parties whose keys the reviewer holds, in date or not, and whether each takes part in every case. */
  keyHolders: ReadonlyMap<string, { isInEveryCase: boolean }>;
  /** Those who keep no key, and whose events the reviewer takes on the sealer's word. */
  unconfirmedParties: ReadonlySet<string>;
  /** By case id. */
  confirmations: Pick<ReadonlyMap<string | undefined, readonly JudgedConfirmation[]>, "get">;
  logs: readonly PartyLog[];
  /** By root: the earliest valid time-stamp that covers it. */
  datings: ReadonlyMap<string, Dating>;
  sealedBefore: string | undefined;
}

/** A party's own records, which the reviewer has from that party. */
export interface PartyLog {
  party: string;
  source: string;
  /** Undefined if they hold nothing of the case. */
  statementOn(sealed: {
    model: CaseModel;
    trusted: TrustedRoot | undefined;
    targetCase: string | undefined;
  }): Statement | undefined;
}

export interface Dating {
  time: string;
  authority: string;
  /** The file of the token. */
  source: string;
}

/** What the verifier of another kind says about an entry of a bundle's `receipts`. */
export interface AttachedVerdict {
  /** "unverified" is sound in itself, but signed by no trusted key. */
  standing: "verified" | "unverified" | "invalid";
  /** Completes "The receipt …", with no full stop. */
  reason: string;
  /** What its signed part says of its task, as far as it says. */
  task?: { id: string; contextId: string | undefined; state: string; completed: boolean };
  /** The result that lays the receipt open. */
  resultId?: string;
}

/** The files of the evidence, as one bundle's documents look for them. */
export interface DocumentFiles {
  withDigest(sha256: string): InputRecord | undefined;
  /** The files that have the document's name and lie with the bundle. */
  namesakesOf(document: { name: string; sha256: string }): InputRecord[];
  /** Whether one of those can only be meant for this bundle. */
  isOwn(namesake: InputRecord): boolean;
  /** Whether another open case takes it for one of its documents. Known only once every case was looked at. */
  isAccountedFor?(namesake: InputRecord): boolean;
}
