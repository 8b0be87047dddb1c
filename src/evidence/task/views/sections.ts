// What the inspector is built from. A field counts as covered only under a trusted signature.

import type { JsonPath } from "../../../json/pointer.ts";
import { fieldsOf } from "../../../views/fields.ts";
import type { Section } from "../../../views/inspection.ts";
import { type LocatedJson, shown } from "../read/located-json.ts";
import type { Hashed } from "../read/record/hashing.ts";
import { passes, type Verified } from "../verify/verify.ts";

export interface HashOf {
  id: string;
  label: string;
  recorded: string | undefined;
  hash: Hashed;
  madeFrom: LocatedJson | undefined;
}

export interface LaidOpen {
  hashes: HashOf[];
  sections: Section[];
}

type Covers = boolean | ((path: JsonPath) => boolean);

const UNSIGNED = "No signature covers this.";

export function section(
  title: string,
  located: LocatedJson | undefined,
  note: string = UNSIGNED,
  covers: Covers = false,
): Section[] {
  if (!located) return [];
  const isCovered = (path: JsonPath): boolean => (typeof covers === "boolean" ? covers : covers(path));
  return [
    { id: title, title, note, ...fieldsOf(located.node, (path) => (isCovered(path) ? "signature" : "none")) },
  ];
}

export function row(
  label: string,
  hash: Hashed | undefined,
  recorded?: LocatedJson,
  madeFrom?: LocatedJson,
): HashOf[] {
  const id = label.toLowerCase().replace(/\W+/g, "-");
  return hash ? [{ id, label, hash, recorded: recorded && shown(recorded), madeFrom }] : [];
}

export function isVouchedFor(verified: Verified): boolean {
  return passes(verified, "identityAuthorityBinding");
}

/** Whether the payload that was compared with the Task is the one that a trusted key signed. */
export function isPayloadTrusted(verified: Verified): boolean {
  return isVouchedFor(verified) && verified.record?.sealed === verified.record?.payload?.located;
}

export function noteFor(isTrusted: boolean): string {
  return isTrusted
    ? "A key that you trust signed this."
    : "No key that you trust is shown to have signed this.";
}
