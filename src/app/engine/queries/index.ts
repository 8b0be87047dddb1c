// Every function that these files export is a query, which a pane calls by name with `useQuery`.
export * from "./case.ts";
export * from "./details.ts";
export * from "./disclosure.ts";
export * from "./documents.ts";
export * from "./events.ts";
export * from "./findings.ts";
export * from "./graph.ts";
export * from "./inspector.ts";
export * from "./patterns.ts";
export * from "./preview.ts";
export * from "./queue.ts";
export * from "./report.ts";
export * from "./rulebook-editor.ts";
export * from "./traffic.ts";
export * from "./trust.ts";
