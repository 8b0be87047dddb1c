// A finding as it is reported leaves private values out. The same finding with them is kept beside
// it and not inside it, so that no export can hold them by accident.
import type { Finding } from "./report.ts";

const privateForms = new WeakMap<Finding, () => Finding>();

export function withPrivateForm(finding: Finding, privateForm: () => Finding): Finding {
  privateForms.set(finding, privateForm);
  return finding;
}

/** For the reviewer's own screen, and for an export in which they chose to include values. */
export function withPrivateValues(finding: Finding): Finding {
  const privateForm = privateForms.get(finding);
  return privateForm ? { ...finding, ...privateForm() } : finding;
}
