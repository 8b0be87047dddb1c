// Helpers for the checks that compare several open records.
import { isInterrupted } from "../../../a2a/model.ts";
import { stateOf } from "../../../core/format/task-state.ts";
import type { RuleCode } from "../catalogue.ts";
import type { LocatedJson } from "../read/located-json.ts";
import type { EvidenceRecord } from "../read/record/record.ts";
import type { Fault } from "./outcome.ts";
import { passes, type Verified } from "./verify.ts";

/** A record whose payload is signed, by a trusted key or not. */
export type Signed = Verified & { record: EvidenceRecord & { sealed: LocatedJson } };

export function isSigned(one: Verified): one is Signed {
  return one.record?.sealed !== undefined && passes(one, "producerSignature");
}

/** The rule's faults so far, to add to. From now on it counts as applied, even if none is added. */
export function faultsUnder({ outcomes }: Verified, code: RuleCode): Fault[] {
  if (!Array.isArray(outcomes[code])) outcomes[code] = [];
  return outcomes[code];
}

export function isInterim({ record }: Signed): boolean {
  return isInterrupted(stateOf(record.sealed.node.get("terminalState")));
}

/**
 * Identifies a record's producer. Two records have the same one if they name one authority, and are signed
 * by one key or by keys trusted for it.
 */
export function speakerOf({ record, properties }: Signed): string {
  const isTrusted = properties.identityAuthorityBinding.status === "PASS";
  return JSON.stringify([record.authority?.node.string, isTrusted || record.capsule?.key]);
}

export function taskOf(one: Signed, members: readonly string[]): string {
  return speakerOf(one) + JSON.stringify(members.map((name) => one.record.sealed.text(name)));
}
