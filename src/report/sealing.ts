// What `seal` and `checkPart` answer. Like the report, these are promises to users.

export interface SealedCase {
  caseId: string;
  root: string;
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

/** A case that was not sealed, because its parts conflict. */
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
}
