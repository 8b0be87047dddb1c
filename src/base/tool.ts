/** Filled in by the build: see scripts/identity.ts. */
declare const __TOOL__: Tool;

export interface Tool {
  name: string;
  version: string;
  /** A digest of the sources and locked dependencies that this copy was built from. */
  build: string;
}

export const TOOL: Tool = __TOOL__;
