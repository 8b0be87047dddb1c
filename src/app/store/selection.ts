import { missingTypeKey } from "../../evidence/case/read/keys.ts";
import type { Finding } from "../../report/report.ts";
import type { LinkTarget } from "../../views/inspection.ts";
import { NOTHING_SELECTED, summaryIn, useStore } from "./store.ts";
import { leavingWhatIf } from "./unsaved-work.ts";

/** Tells findings apart within one result. */
export function identityOf({ code, path, nodes, edges, message }: Finding): string {
  return JSON.stringify([code, path, nodes[0], edges[0], message]);
}

export function selectElement(key: string | undefined, leaf?: number): void {
  useStore.setState({ selection: key === undefined ? NOTHING_SELECTED : { key, keys: [key], leaf } });
}

/** Selects the link if the finding is about one link and its first node exists, and otherwise the first node. */
export function selectFinding(finding: Finding): void {
  const { nodes, edges } = finding;
  const key = edges.length === 1 && !isMissingStep(nodes[0]) ? edges[0] : (nodes[0] ?? edges[0]);
  useStore.setState({ selection: { key, keys: [...nodes, ...edges], finding: identityOf(finding) } });
}

function isMissingStep(key: string | undefined): boolean {
  const profiles = summaryIn(useStore.getState())?.profiles ?? [];
  return profiles.some(({ types }) => types.some(({ type }) => missingTypeKey(type) === key));
}

export function followLink({ key, resultId }: LinkTarget): void {
  if (resultId === undefined) selectElement(key);
  else openResult(resultId);
}

export function showTab(tab: string): void {
  useStore.setState({ tab });
}

/** With no id, shows the queue. */
export function openResult(openId: string | undefined): void {
  leavingWhatIf(() => useStore.setState({ openId, selection: NOTHING_SELECTED, simulation: undefined }));
}
