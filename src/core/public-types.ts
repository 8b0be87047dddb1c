// What a verdict shares with the public report. The library's type declarations must stand alone, so this imports nothing.

export type CheckStatus = "PASS" | "FAIL" | "NOT_PRESENT" | "NOT_CHECKED" | "INCONCLUSIVE";

/** A party is `unconfirmed` if its word is needed and lacking, and `sealers-word` if the reviewer does not ask for it. */
export type Standing = "confirmed" | "disputed" | "unconfirmed" | "sealers-word";

export interface InputRecord {
  name: string;
  bytes: number;
  sha256: string;
}

export interface OtherCase {
  case_id: string;
  /** The id of its result. */
  result: string;
}
