import { formatNumber } from "../../../base/text.ts";
import { pointerTo } from "../../../json/pointer.ts";
import type { Finding } from "../../../report/report.ts";
import { THREAD_CODES, type ThreadCode } from "../catalogue.ts";
import type { Fault } from "../read/fault.ts";
import type { Line } from "../read/lines.ts";
import type { Signed, Step, Thread } from "../read/thread.ts";
import { type Lane, linkKey, stepKey } from "./keys.ts";
import type { Pin } from "./signer.ts";
import type { TagFaults } from "./tags.ts";

/** What every check reads: a thread, and the trust to judge it by. */
export interface Context extends Thread {
  pins: readonly Pin[];
  /** The reviewer asked for this thread by its task id, so their pins are meant for it. */
  isNamed: boolean;
  /** The HMAC tags that are wrong. Undefined if the reviewer gave no HMAC key for this folder. */
  tags: TagFaults | undefined;
  /**
   * The reviewer's HMAC key matches another open folder and no tag in this one, so it may not be this
   * folder's key.
   */
  isKeyInDoubt: boolean;
  /** The SHA-256 of each body that the reviewer gave, by `seq`. */
  bodies: ReadonlyMap<string, string>;
}

type Details = Partial<Omit<Finding, "code" | "severity" | "message">>;

export function finding(code: ThreadCode, message: string, details: Details): Finding {
  return { code, severity: THREAD_CODES[code].severity, message, nodes: [], edges: [], ...details };
}

/** A finding about one record. Its `path` treats a log as a JSON array, so line 1 is `/0`. */
export function findingFor(
  code: ThreadCode,
  subject: string,
  { input, number }: Pick<Line, "input"> & Partial<Line>,
  { clause, member, recorded, recomputed }: Fault,
  elements: Details,
): Finding {
  const path = pointerTo([...(number ? [number - 1] : []), ...(member ? [member] : [])]);
  const values = recorded === undefined ? {} : { recorded, ...(recomputed !== undefined && { recomputed }) };
  return finding(code, `${subject} ${clause}.`, { input, path, ...values, ...elements });
}

/** A finding about a receipt. With `lane`, it marks the receipt's record in that log, and the edge to it. */
export function onReceipt(code: ThreadCode, step: Signed, fault: Fault, lane?: Lane): Finding {
  const elements = lane
    ? { nodes: [stepKey(lane, step)], edges: [linkKey(lane, step)] }
    : { nodes: [stepKey("receipt", step)] };
  return findingFor(code, `Receipt ${step.seq}`, step.receipt, fault, elements);
}

export function recordIn(lane: Lane, { row, entry, mirror }: Step): Line | undefined {
  return lane === "spine" ? row : lane === "journal" ? entry : lane === "audit" ? mirror : undefined;
}

export function nameOfLine(lane: Lane, { input, number = 0 }: Line): string {
  const where = lane === "audit" ? `audit log ${input.slice(input.lastIndexOf("/") + 1)}` : lane;
  return `Line ${formatNumber(number)} of the ${where}`;
}

/**
 * The faults of a log that all threads share. All faults in this thread's own lines are reported. Of the other lines
 * only the first is reported, which keeps the work linear when every line of a large folder fails.
 */
export function sharedFindings(
  { signed, missing }: Context,
  code: ThreadCode,
  lane: Lane,
  faulty: ReadonlySet<Line>,
  faultsOf: (line: Line) => readonly Fault[] = ({ faults }: Line): Fault[] => faults,
): Finding[] {
  const own = new Map<Line, Step>();
  for (const step of faulty.size > 0 ? [...missing, ...signed] : []) {
    const line = recordIn(lane, step);
    if (line && faulty.has(line)) own.set(line, step);
  }
  const describe = (line: Line, key: string, more: string): Finding[] =>
    faultsOf(line)
      .map((fault) => ({ ...fault, clause: fault.clause + more }))
      .map((fault) => findingFor(code, nameOfLine(lane, line), line, fault, { nodes: [key] }));
  const findings = [...own].flatMap(([line, step]) => describe(line, stepKey(lane, step), ""));
  const others = faulty.size - own.size;
  for (const line of others > 0 ? faulty : []) {
    if (own.has(line)) continue;
    const more =
      others > 1 ? `. It is the first of ${formatNumber(others)} such lines outside this thread` : "";
    return findings.concat(describe(line, lane, more));
  }
  return findings;
}
