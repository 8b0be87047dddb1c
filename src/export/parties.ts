// The organization behind a record, as a report or a letter may name it.

import { truncate } from "../base/text.ts";
import type { CaseEvent } from "../core/format/model.ts";
import { hidesOrganization, organizationStatedBy, type VerifiedCase } from "../evidence/case/index.ts";
import { laneOf } from "../evidence/case/views/index.ts";
import { WITHHELD } from "../report/audience.ts";

const LONGEST_NAME = 80;

/** The record's own word, even if the record was changed. */
export function statedParty(verified: VerifiedCase, event: CaseEvent): string {
  const { privacy } = verified;
  return hidesOrganization(privacy, event)
    ? WITHHELD
    : truncate(privacy.mask(laneOf(verified, event)), LONGEST_NAME);
}

/** Undefined unless the name comes from a record whose hashes hold. */
export function reliableParty(
  { context, result, privacy }: VerifiedCase,
  event: CaseEvent | undefined,
): string | undefined {
  // If the root differs, any event may have been rewritten together with its hash.
  if (!event || result.reason_codes.includes("CASE_ROOT_MISMATCH") || hidesOrganization(privacy, event))
    return undefined;
  const name = organizationStatedBy(event, context);
  return name && privacy.mask(name);
}
