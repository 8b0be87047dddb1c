// The pattern finder, which the queue, the rulebook editor and `caseverify suggest` share. docs/patterns.md describes it.
export { areUncovered, findPatterns, ownRulebookOf, type Peers, peersAmong, rulebookFor } from "./find.ts";
export {
  grownBy,
  headlineFor,
  isNewTo,
  type Pattern,
  type Search,
  tallyFor,
  withPatterns,
} from "./pattern.ts";
export { LEAST_FOR_A_BREAK } from "./shares.ts";
