// The parts that every pane is built from.
export * from "./Button.tsx";
export * from "./clipboard.tsx";
export * from "./Fact.tsx";
export * from "./FileButton.tsx";
export * from "./FormDialog.tsx";
export * from "./fields.tsx";
export * from "./files.ts";
export * from "./focus.ts";
export * from "./keyed.ts";
export * from "./MenuButton.tsx";
export * from "./Modal.tsx";
export * from "./Pager.tsx";
export * from "./PaneBoundary.tsx";
export * from "./Scroller.tsx";
export * from "./Table.tsx";
export * from "./Text.tsx";
export * from "./ToneIcon.tsx";
