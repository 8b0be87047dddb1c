import { type ScopeTable, scopesOf } from "../../../evidence/case/explain/scopes.ts";
import type { OpenResults } from "../open-results.ts";

export function scopes(open: OpenResults, id: string): ScopeTable {
  return scopesOf(open.case(id));
}
