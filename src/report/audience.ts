/** Who will read what is being worded. */
export interface Audience {
  /** Whether it may read a field that a rulebook marks private, such as `claim/member_id`. */
  seesField(field: string): boolean;
  /** Whether it may learn which other cases are open. */
  seesOtherCases: boolean;
}

/** The reviewer's own screen. */
export const SCREEN: Audience = { seesField: (): boolean => true, seesOtherCases: true };

/** The reader of a file on all that is open, such as the JSON report. Findings are worded for it by default. */
export const OFFICE: Audience = { seesField: (): boolean => false, seesOtherCases: true };

/** Someone who is shown one case, such as the party that gets a letter. */
export const OUTSIDER: Audience = { seesField: (): boolean => false, seesOtherCases: false };

/** What stands in the place of a private value. */
export const WITHHELD = "(private)";
