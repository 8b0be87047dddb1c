// Every function that these files export is a query, which a pane calls by name with `useQuery`.
export * from "./compare.ts";
export * from "./details.ts";
export * from "./disclosure.ts";
export * from "./events.ts";
export * from "./findings.ts";
export * from "./graph.ts";
export * from "./inspector.ts";
export * from "./merkle.ts";
export * from "./scopes.ts";
export * from "./story.ts";
export * from "./traffic.ts";
