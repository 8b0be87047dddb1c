// What the page and the reports show of a case.


export { valueHolding } from "./column-search.ts";
export { type Change, type Comparison, type DocumentChange, type FieldChange, type Side, compareCases, sideOf } from "./compare.ts";
export { exchangeCoverage } from "./coverage.ts";
export { type DocumentRow, type EmbeddedFile, documentRows, embeddedFiles } from "./documents.ts";
export { type EventPage, type EventQuery, type EventRow, eventPage, searchEvents } from "./event-table.ts";
export { disputesOver } from "./facts/field-marks.ts";
export { fieldIn, inWords, longerFact, recordOf, statementOf } from "./facts/record.ts";
export { type RecordGroup, recordsPage } from "./facts/records.ts";
export { type SideBySide, type SideCell, sideBySide } from "./facts/side-by-side.ts";
export { uncheckedGraphOf } from "./graph.ts";
export { drawnMarkingOf } from "./marks.ts";
export { organizationOf } from "./organization.ts";
export { previewOf } from "./preview.ts";
export { profileDifferences, profileGraph } from "./profile.ts";
export { type Moment, type Timeline, hasTimes, timelineOf } from "./timeline.ts";
export { LEAVES_SHOWN, type Leaf, type PathStep, type TreeNode, type TreeWindow, edgeLeavesOf, leafAt, treeWindow } from "./tree.ts";
export { typeNameOf } from "./type-names.ts";
