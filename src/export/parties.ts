// The organization behind a record, as a report or a letter may name it.
import { truncate } from "../base/text.ts";
import type { CaseEvent } from "../core/format/model.ts";
import { organizationStatedBy } from "../evidence/case/explain/owners.ts";
import type { VerifiedCase } from "../evidence/case/result.ts";
import { organizationOf } from "../evidence/case/views/organization.ts";
import { WITHHELD } from "../evidence/case/wording/rule-sentences.ts";
import { hidesOrganization, type ValueChoice } from "./values/choice.ts";

const LONGEST_NAME = 80;

/** The record's own word, even if the record was changed. */
export function statedParty({ context }: VerifiedCase, choice: ValueChoice, event: CaseEvent): string {
  return hidesOrganization(context, choice, event) ? WITHHELD : truncate(organizationOf(event), LONGEST_NAME);
}

/** Undefined unless the name comes from a record whose hashes hold. */
export function reliableParty(
  { context, result }: VerifiedCase,
  choice: ValueChoice,
  event: CaseEvent | undefined,
): string | undefined {
  // If the root differs, any event may have been rewritten together with its hash.
  if (!event || result.reason_codes.includes("CASE_ROOT_MISMATCH")) return undefined;
  return hidesOrganization(context, choice, event) ? undefined : organizationStatedBy(event, context);
}
