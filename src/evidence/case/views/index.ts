// What the page and the reports show of a case.

export { valueHolding } from "./column-search.ts";
export {
  type Change,
  type Comparison,
  compareCases,
  type DocumentChange,
  type FieldChange,
  type Side,
  sideOf,
} from "./compare.ts";
export { exchangeCoverage } from "./coverage.ts";
export { type DocumentRow, documentRows, type EmbeddedFile, embeddedFiles } from "./documents.ts";
export { type EventPage, type EventQuery, type EventRow, eventPage, searchEvents } from "./event-table.ts";
export { disputesOver } from "./facts/field-marks.ts";
export { fieldIn, inWords, longerFact, recordOf, statementOf } from "./facts/record.ts";
export { type RecordGroup, recordsPage } from "./facts/records.ts";
export { type SideBySide, type SideCell, sideBySide } from "./facts/side-by-side.ts";
export { uncheckedGraphOf } from "./graph.ts";
export { drawnMarkingOf } from "./marks.ts";
export { laneOf } from "./organization.ts";
export { previewOf } from "./preview.ts";
export { profileDifferences, profileGraph } from "./profile.ts";
export { hasTimes, type Moment, type Timeline, timelineOf } from "./timeline.ts";
export {
  edgeLeavesOf,
  LEAVES_SHOWN,
  type Leaf,
  leafAt,
  type PathStep,
  type TreeNode,
  type TreeWindow,
  treeWindow,
} from "./tree.ts";
export { typeNameOf } from "./type-names.ts";
