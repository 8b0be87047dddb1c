import type { CheckStatus } from "../../../report/report.ts";
import type { RuleCode } from "../catalogue.ts";
import { type LocatedJson, shown } from "../read/located-json.ts";

/** The nodes of the graph that leads from the request to the registration. */
export type NodeKey =
  | "request"
  | "task"
  | "payload"
  | "evidence-id"
  | "capsule"
  | "envelope"
  | "signer"
  | "manifest"
  | "leaf"
  | "checkpoint"
  | "prior"
  | `stamp:${number}`
  | `content:${number}`;

export type Edge = readonly [from: NodeKey, to: NodeKey];

export type Element = NodeKey | Edge;

export function edgeKey([from, to]: Edge): string {
  return `${from}>${to}`;
}

/** A finding, before it has its code. */
export interface Fault {
  message: string;
  /** The nodes and edges to mark. */
  on: Element[];
  located: LocatedJson | undefined;
  recorded?: string;
  recomputed?: string;
}

/** The outcome of one of the ten properties. It has faults exactly when it failed. */
export interface Verdict {
  status: CheckStatus;
  reason: string;
  faults: Fault[];
}

/** What each rule found. A text in place of the faults says why the rule could not be applied. */
export type Outcomes = Partial<Record<RuleCode, Fault[] | string>>;

export function fault(message: string, located: LocatedJson | undefined, ...on: Element[]): Fault {
  return { message, located, on };
}

/** A fault that reports both the value at `located` and the value that was expected. */
export function mismatch(
  message: string,
  located: LocatedJson | undefined,
  expected: LocatedJson | string | undefined,
  ...on: Element[]
): Fault {
  const recomputed = expected === undefined ? undefined : shown(expected);
  return { message, located, on, recorded: shown(located), recomputed };
}

export function verdict(status: Exclude<CheckStatus, "FAIL">, reason: string): Verdict {
  return { status, reason, faults: [] };
}

export const passed = (reason: string): Verdict => verdict("PASS", reason);
export const inconclusive = (reason: string): Verdict => verdict("INCONCLUSIVE", reason);

export function failed(faults: Fault[]): Verdict {
  const more =
    faults.length > 1
      ? ` There ${faults.length > 2 ? `are ${faults.length - 1} more faults` : "is 1 more fault"}.`
      : "";
  return { status: "FAIL", reason: `${faults[0]?.message}${more}`, faults };
}
