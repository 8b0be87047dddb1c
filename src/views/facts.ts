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

export interface FactRecord {
  key: string;
  id: string;
  typeName: string;
  organization: string;
  /** Words for what fails in it. */
  problems: string[];
  notes: string[];
  /** Who recorded it and when, and any other field of the event itself that a rulebook reads. */
  about: Fact[];
  contents: FactContent[];
  /** The values that a rule needs and that it lacks. */
  lacking: Fact[];
}
