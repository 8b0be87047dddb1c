// The report format. It is a promise to users: members may be added, never changed or removed.

import type { Tool } from "../base/tool.ts";
import type { Origin } from "../core/anchors/root.ts";
import type { CheckStatus, InputRecord, OtherCase, Standing } from "../core/public-types.ts";

export type { CheckStatus, InputRecord, Origin, OtherCase };

export interface Report {
  format: "caseverify-report/1";
  tool: Tool;
  inputs: InputRecord[];
  /** Digests and fingerprints, never secrets. */
  trust: TrustRecord[];
  errors: InputProblem[];
  /** What was tolerated, skipped, deferred, or offered as trust and left unused. */
  notes: InputNote[];
  /** Where the bundles and the list of trusted roots do not line up. */
  reconciliation: Discrepancy[];
  results: Result[];
  /** Every time-stamp that was given. Older reports lack it. */
  time_stamps?: TimeStampRecord[];
}

/** Whether a certificate was revoked cannot be checked offline. */
export interface TimeStampRecord {
  file: string;
  status: "valid" | "untrusted" | "invalid";
  /** Unless it is valid, these are only what the token claims. */
  time?: string;
  authority?: string;
  /** The given files that have the stamped digest. */
  covers: string[];
  /** The ids of the results whose root it dates. */
  results: string[];
  /** The ids of those of which it dates only an earlier edition. */
  earlier_editions_of?: string[];
}

export interface TrustRecord {
  kind: string;
  value: string;
  source: string;
  origin?: Origin;
  case_id?: string;
}

export interface InputProblem {
  input: string;
  message: string;
}

export interface InputNote extends InputProblem {
  kind: "tolerated" | "skipped" | "offered" | "deferred";
}

export interface Discrepancy {
  kind:
    | "no-bundle"
    | "unread-bundle"
    | "not-listed"
    | "unread-root"
    | "root-under-other-id"
    | "conflicting-roots"
    | "several-submissions";
  case_id: string;
  inputs: string[];
  /** The ids of the results that it is about. */
  results?: string[];
  message: string;
}

export interface Result {
  id: string;
  inputs: string[];
  /** The SHA-256 of each input, since names can repeat. Absent for a folder, and for a result inside another. */
  input_sha256?: string[];
  /** The result whose evidence held this one. */
  parent?: string;
  /** An advisory result never changes the exit status. */
  advisory: boolean;
  anchored: boolean;
  /** A later release may add kinds. */
  kind:
    | "case"
    | "traffic"
    | "agent-card"
    | "receipts"
    | "capability-card"
    | "task-evidence"
    | "disclosure"
    | (string & {});
  subject: string;
  /** For a case: REJECTED, UNANCHORED, INCONCLUSIVE or SUPPORTED. */
  decision: string | null;
  /** The decision in one plain sentence. Its wording may change. */
  summary: string;
  /** Sorted and unique. */
  reason_codes: string[];
  /** Sorted and unique. */
  notices: string[];
  /** What the decision on a case needs, and could not be checked. Their codes are among the notices. */
  open_questions?: OpenQuestion[];
  checks: Check[];
  computed_root?: string;
  /** The root that the reviewer gave for this case. It anchors unless its origin is the sender. */
  given_root?: { value: string; source: string; origin: Origin; extends?: readonly string[] };
  /** Why a root that was given for this case was not used, such as a conflict with another. */
  root_problems?: string[];
  profile?: { id: string; version: string; title: string; sha256: string; source: string };
  /** The rulebooks that were applied to a case. Absent when none is for its profile. */
  rulebooks?: {
    id: string;
    version: string;
    title: string;
    sha256: string;
    source: string;
    /** Its reference tables, each with the digest of its file. */
    tables?: { name: string; sha256: string; source: string }[];
  }[];
  /** The rulebooks' summary columns, less the private ones. Absent unless the rules were run. */
  summary_values?: { column: string; label: string; values: string[] }[];
  /** The files that a case's events commit to. */
  documents?: NamedDocument[];
  /** The codes of the rules across cases by which it shares a value with another open case. */
  shared_codes?: string[];
  /** For a case: who confirmed it. `party` is null for the events that name none. No party is listed for an altered case. */
  custody?: {
    summary: string;
    parties: { party: string | null; standing: Standing; events: number }[];
  };
  /** The earliest valid time-stamp that covers the case's last edition. */
  existed_at?: string;
  /** For an unaltered case that has several, oldest first. `added` counts the events that came with each. */
  editions?: { root: string; added: number; existed_at?: string }[];
  /** The id of the result on a later edition of this case. That one counts, and this one is advisory. */
  later_edition?: string;
  /** For traffic: what was read. */
  traffic?: TrafficFacts;
  /** For an Agent Card: each signature, the payload forms that it matches, and what it leaves out. */
  signatures?: { verdict: string; kid?: string; alg?: string; forms: string[]; not_covered: string[] }[];
  /** Present on a what-if copy only: the changes that were made to it. */
  simulation?: string[];
}

export interface OpenQuestion {
  code: string;
  /** What could not be checked, in one sentence. */
  question: string;
  /** What to ask for and from whom, in one sentence. */
  ask: string;
  /** The parties that unchanged records name. If there is none, ask whoever sent the evidence. */
  from: string[];
}

/** Each list holds its first 1,000. */
export interface TrafficFacts {
  /** How much could be audited. It is `part` if a call lacks a body, or an entry is unreadable. Older reports lack it. */
  extent?: "whole" | "part" | "none";
  entries: number;
  card_fetches: number;
  calls: number;
  webhook_deliveries: number;
  unrelated: number;
  unreadable: number;
  errors: { entry: number; code: number }[];
  /** `cards` are the verdicts on the cards that the agent presented. */
  agents: { name: string; cards: string[] }[];
  task_count: number;
  tasks: { id: string; agent: string; context_id?: string; states_seen: string[]; final_state: string }[];
}

export interface Check {
  id: string;
  layer: string;
  status: CheckStatus;
  /** What was examined, or why it could not be. */
  summary: string;
  /** The first 1,000, failures before notices. */
  findings: Finding[];
  finding_count: number;
}

export interface Finding {
  code: string;
  severity: "failure" | "notice";
  /** A notice that keeps a case from SUPPORTED. */
  open_question?: true;
  message: string;
  /** Keys of graph elements, unique even when event ids repeat. */
  nodes: string[];
  edges: string[];
  /** For traffic: the entries that show it, counted from 0. */
  entries?: number[];
  /** For traffic: other entries that it speaks of. */
  related_entries?: number[];
  /** The file that `path` points into. */
  input?: string;
  /** A JSON Pointer. */
  path?: string;
  recorded?: string;
  recomputed?: string;
  /** Whose record this is, where evidence that still holds says so. It does not say who caused the fault. */
  owner?: string;
  /** A harmless-looking change which, undone on a copy, restores the hash. */
  accident?: string;
  /** For a rule: the values that were compared, the blamed row's among them. */
  values?: ComparedValue[];
  /** What the first of `values` should have been, in words, where a condition of the rule says so. */
  expected?: string;
  /** For a rule across cases: the first 20 other cases that have the value. */
  other_cases?: OtherCase[];
}

export interface ComparedValue {
  /** The row, such as "Claim line 5". */
  record: string;
  label: string;
  /** What the rulebook reads it as. */
  type: "text" | "number" | "time";
  /** "(private)" for a private value. */
  value: string;
  /** The key of its event. A row of a reference table has none, and no path: both are then empty. */
  node: string;
  input: string;
  path: string;
  /** For a reference table: the row's number in the file `input`. */
  row?: number;
}

export interface NamedDocument {
  name: string;
  /** As the event states it. */
  sha256: string;
  /** The key of that event. */
  node: string;
  status: "matched" | "differs" | "absent";
  /** The file that matched or differs. */
  file?: InputRecord;
}
