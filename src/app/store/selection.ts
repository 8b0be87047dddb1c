import { missingTypeKey } from "../../core/format/element-keys.ts";
import type { Finding } from "../../report/report.ts";
import type { LinkTarget } from "../../views/inspection.ts";
import { NOTHING_SELECTED, summaryIn, useStore } from "./store.ts";
import { leavingWhatIf } from "./unsaved-work.ts";

/** Tells findings apart within one result. A rule's finding is the same one with its private values and without. */
export function identityOf({ code, path, nodes, edges, message, values }: Finding): string {
  return JSON.stringify([code, path, nodes[0], edges[0], values?.map((value) => value.path) ?? message]);
}

export function selectElement(key: string | undefined, leaf?: number): void {
  useStore.setState({ selection: key === undefined ? NOTHING_SELECTED : { key, keys: [key], leaf } });
}

/**
 * Lights every element of a finding. The inspector gets `shown`, or else the link if the finding is about one link
 * whose first node exists, or else the first node.
 */
export function selectFinding(finding: Finding, shown?: string): void {
  const { nodes, edges, values } = finding;
  const isAboutLink = !values && edges.length === 1 && !isMissingStep(nodes[0]);
  const key = shown ?? (isAboutLink ? edges[0] : (nodes[0] ?? edges[0]));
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
