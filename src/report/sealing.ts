// What `seal`, `checkPart` and `confirm` answer. Like the report, these are promises to users.

export interface SealedCase {
  caseId: string;
  root: string;
  /** The roots of its earlier editions, oldest first. */
  extends: string[];
  profileSha256: string;
  /** UTF-8 JSON. */
  bundle: Uint8Array;
  /** UTF-8 JSON. Keep it apart from the bundle: it is worth nothing in the same hands. */
  manifest: Uint8Array;
  /** The files that its events commit to. They go to the reviewer, under these paths from the bundle's folder. */
  documents: { name: string; bytes: Uint8Array }[];
  /** The codes that a reviewer will see. A case that fails its profile is sealed all the same. */
  reasonCodes: string[];
  warnings: string[];
}

/** A case that was not sealed, because its parts conflict with one another, or with what is sealed already. */
export interface CaseConflict {
  caseId: string;
  message: string;
}

export interface PartCheck {
  caseId: string;
  /** `UNANCHORED`: the part is in the bundle, but no trusted root shows that this bundle is the final one. */
  decision: "INCLUDED" | "REJECTED" | "UNANCHORED";
  /** How many of the part's records belong to this case. */
  records: number;
  problems: string[];
  /** Where the part differs from the bundle as two honest ends may, and what of it could not be read. */
  warnings: string[];
  /** Records whose case cannot be told. They are problems too, unless the part holds other cases. */
  unplaced: string[];
  /** The name under which records that the part lacks were looked for. Undefined if none is known. */
  party: string | undefined;
  /** How many of the sealed events are in that name. */
  inYourName: number;
  /** The other names that sealed events are under. One may be a variant of yours. */
  otherParties: string[];
}

/** An event of a party's records, or one that is sealed in its name. */
export interface DisputedRecord {
  eventId: string;
  eventType: string;
  /** Why it is listed, addressed to the party. */
  reasons: string[];
}

export interface ConfirmedCase {
  caseId: string;
  root: string;
  /** The signed file, in UTF-8 JSON. */
  confirmation: Uint8Array;
  /** How many events it confirms. */
  confirmed: number;
  disowned: DisputedRecord[];
  omitted: DisputedRecord[];
  later: DisputedRecord[];
  /** The party's events that it neither confirms nor disowns. They are not in the signed file. */
  unconfirmed: DisputedRecord[];
  /** Where a confirmed event differs from the party's records, as two honest ends may. */
  warnings: string[];
}

export interface Confirmations {
  party: string;
  cases: ConfirmedCase[];
  /** The cases of the log for which no bundle was given. */
  neverSealed: string[];
  /** The cases that hold nothing of the party's, and got no confirmation. */
  unconcerned: string[];
  /** The other names that sealed events are under, and in which cases. One may be a variant of the party's own. */
  otherParties: { name: string; caseIds: string[] }[];
  /** What of the log or of the sealed files was not used. */
  warnings: string[];
  /** The files that could not be read, and the bundles whose hashes do not hold. Nothing was signed for them. */
  errors: { input: string; message: string }[];
}
