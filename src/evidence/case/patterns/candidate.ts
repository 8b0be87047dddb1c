// A rule that the values suggest, before it is weighed against the others.
import type { DraftOperand, DraftRule } from "../authoring/draft.ts";
import type { Gap } from "./gap.ts";
import type { Cases } from "./shares.ts";
import type { Column } from "./tables.ts";

export type Kind = "one value" | "codes" | "arithmetic" | "amounts" | "dates" | "documents";

/** The first is at most the second or, for codes, among them. Each is a column's name, or stands for its sum. */
export type Order = readonly [string, string];

export interface Candidate {
  kind: Kind;
  rule: DraftRule;
  /** As far as the search could tell. The rule engine has the last word. */
  breaks: Cases;
  /** What it says, so that it can be dropped if others say as much. */
  orders?: readonly Order[];
  /** The same for an equation: these multiples add up to nothing. */
  equation?: ReadonlyMap<string, number>;
  /** A row without a partner is at fault. Otherwise it only keeps the rule from being applied. */
  needsPartner?: boolean;
  /** Little speaks for it, so it is kept only if it finds a case that no other pattern does. */
  isTentative?: boolean;
  /** The cases that break it must stand apart from those that keep it. */
  gap?: Gap;
}

export function operandFor({ name }: Column): DraftOperand {
  return { kind: "column", name };
}

export function constant(value: number): DraftOperand {
  return { kind: "constant", text: String(value) };
}

export function scaled(operand: DraftOperand, factor: number): DraftOperand {
  return factor === 1 ? operand : { kind: "times", operands: [operand, constant(factor)] };
}
