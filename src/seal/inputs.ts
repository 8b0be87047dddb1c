import type { Gap } from "../a2a/call-lines.ts";
import type { Capture } from "../a2a/model.ts";
import { InputError } from "../base/input-error.ts";
import type { Bundle } from "../core/format/bundle.ts";
import { caseKind } from "../evidence/case/index.ts";
import type { Diagnostics } from "../report/diagnostics.ts";
import { type Evidence, itemsOf } from "../verify/admit-evidence.ts";
import { type Mapping, readMapping } from "./mapping.ts";

export function partsIn(evidence: Evidence): Bundle[] {
  return itemsOf(caseKind, evidence).flatMap(({ content }) => ("bundle" in content ? content.bundle : []));
}

export function gapsIn(evidence: Evidence): Gap[] {
  return itemsOf(caseKind, evidence).flatMap(({ content }) => ("gaps" in content && content.gaps) || []);
}

export function capturesIn({ items }: Evidence): { name: string; capture: Capture }[] {
  return items.flatMap((item) => {
    const capture = item.kind.containerOf?.(item)?.capture;
    return capture ? [{ name: item.record.name, capture }] : [];
  });
}

export function mappingIn({ mappings: [only, another] }: Evidence): Mapping | undefined {
  if (another) throw new InputError("Give one mapping at a time.");
  try {
    return only && readMapping(only.document);
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.message, only?.record.name) : error;
  }
}

/** What reading left out of these files, such as a torn line. */
export function skippedIn(inputs: readonly string[], { notes }: Diagnostics): string[] {
  return notes
    .filter(({ kind, input }) => kind === "skipped" && inputs.includes(input))
    .map(({ input, message }) => `${input}: ${message}`);
}

export function isSealed({ events }: Bundle): boolean {
  return events.some(({ node }) => node.get("event_hash"));
}
