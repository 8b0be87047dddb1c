// Which of the reviewer's trust bears on one result.
import { groupBy } from "../base/collections.ts";
import type { Result, TrustRecord } from "../report/report.ts";

const OF_SIGNED_ROOTS = ["preserver-key", "witness-key", "witness_threshold", "as_of"];
const OF_AGENT_CARDS = ["agent-card-key", "as_of"];
const OF_MESSAGE_RECEIPTS = ["receipt-signer-key", "as_of"];
const OF_TASK_EVIDENCE = ["task-producer-key", "task-log-key", "registration-service-key", "as_of"];

/** The kinds of trust record that every result of a kind is judged by. */
const ALWAYS_USED: Record<Result["kind"], string[]> = {
  case: ["chosen-profile"],
  disclosure: [],
  traffic: [...OF_AGENT_CARDS, "audit"],
  "agent-card": OF_AGENT_CARDS,
  receipts: OF_MESSAGE_RECEIPTS,
  "capability-card": ["capability-issuer-key", "as_of", "audit"],
  "task-evidence": OF_TASK_EVIDENCE,
};

/** What a verifier used beyond that: whole kinds of record, or single records. */
export type AlsoUsed = readonly (string | TrustRecord)[];

export function usedForReceipts(kinds: ReadonlySet<string | undefined>, ofAuthority: string): string[] {
  return [
    ...(kinds.has("message_receipt") ? OF_MESSAGE_RECEIPTS : []),
    ...(kinds.has("task_evidence") ? [...OF_TASK_EVIDENCE, ofAuthority] : []),
  ];
}

export function trustUsedAmong(
  records: readonly TrustRecord[],
): (result: Result, also: AlsoUsed) => TrustRecord[] {
  const byKind = groupBy(records, ({ kind }) => kind);
  const byValue = groupBy(records, ({ kind, value }) => `${kind} ${value}`);
  return ({ kind, subject, given_root: given, profile }: Result, also: AlsoUsed): TrustRecord[] => {
    const wanted = new Set([
      ...ALWAYS_USED[kind],
      ...(given?.origin === "signed" ? OF_SIGNED_ROOTS : []),
      ...also,
    ]);
    const single = [
      given && `root ${given.value}`,
      given && `case ${subject}`,
      profile && `profile ${profile.sha256}`,
    ];
    return [
      ...single.flatMap((key) => (key && byValue.get(key)) || []),
      ...[...wanted].flatMap((one) => (typeof one === "string" ? (byKind.get(one) ?? []) : one)),
    ];
  };
}
