// All that a case is judged by, apart from its bundle.
import type { GivenRoot } from "./anchors/root.ts";
import type { InputRecord } from "./facts.ts";
import type { TrustedProfiles } from "./rules/profile/profile.ts";
import type { Rulebook } from "./rules/rulebook.ts";

export interface CaseTrust {
  /** The root given for the case, even if the sender gave it. */
  given?: GivenRoot;
  /** The case id that the reviewer expects, if they stated one. */
  caseId?: string;
  profiles: TrustedProfiles;
  rulebooks?: readonly Rulebook[];
  /** By receipt hash: the verdict of the verifier that knows that kind of receipt. */
  attached?: ReadonlyMap<string, AttachedVerdict>;
  /** Without them, every document that the case names is absent. */
  files?: DocumentFiles;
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
