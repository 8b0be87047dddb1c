// The content of a record as a reader sees it: named values, lists and tables.
import type { Coverage, Field } from "./inspection.ts";

export interface Fact extends Omit<Field, "children"> {
  label: string;
  children?: Fact[];
  /** A finding is about this value, and the record does not have it. */
  isAbsent?: boolean;
}

export interface FactContent {
  /** Where in the evidence the values are. */
  source: string;
  coverage: Coverage;
  fact: Fact;
}

/** What an event says, without anything that the checks say of it. */
export interface Statement {
  key: string;
  id: string;
  typeName: string;
  organization: string;
  /** Who recorded it and when, and any other field of the event itself that a rulebook reads. */
  about: Fact[];
  contents: FactContent[];
}

export interface FactRecord extends Statement {
  /** Words for what fails in it. */
  problems: string[];
  notes: string[];
  /** The values that a rule needs and that it lacks. */
  lacking: Fact[];
}
