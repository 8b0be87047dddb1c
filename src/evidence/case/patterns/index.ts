// The pattern finder, which the queue, the rulebook editor and `caseverify suggest` share. docs/patterns.md describes it.
export { findPatterns, type Peers, peersAmong } from "./find.ts";
export {
  type BreakingCase,
  casesBreaking,
  emptyRulebookFor,
  type Pattern,
  rulebookIdFor,
  type Search,
  withPattern,
  withPatterns,
} from "./pattern.ts";
