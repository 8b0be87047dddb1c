// What a finding knows beyond its code and its place. `kind` says which situation it is.

import type { JsonNode } from "../json/node.ts";
import type { JsonPath } from "../json/pointer.ts";
import type { NamedRecord } from "./anchors/confirmation.ts";
import type { Unfinished } from "./format/answer.ts";
import type { InputRecord, OtherCase } from "./public-types.ts";
import type { RowInFile } from "./rules/reference.ts";
import type { Column, Operand, Operator, Table } from "./rules/rulebook.ts";
import type { ValueType } from "./rules/values.ts";

export type Facts = ProtectionFacts | ReconstructionFacts | ReceiptFacts | RuleFacts | CustodyFacts;

export type ProtectionFacts =
  | { kind: "exchange count" | "link hashes differ" | "link hash count"; total: number }
  | { kind: "envelope differs"; from: "recorded hash" | "commitment" | "manifest" }
  | { kind: "envelope not anchored" | "card digest differs" | "event hash differs" }
  | { kind: "exchange incomplete" | "annotations stale"; fields: readonly string[] }
  | { kind: "field not committed"; field: string }
  | { kind: "exchange unbound"; eventId: string | undefined }
  | { kind: "root differs"; from: "trusted root" | "sender's root" | "own statement" }
  | { kind: "extended" | "edition superseded" | "extends no edition" | "earlier root not held" }
  | { kind: "edition not anchored"; covered: number }
  | { kind: "other identifier"; of: string }
  | { kind: "payload differs" | "payload not reproduced" | "receipt differs" | "receipt unbound" }
  /** Without `at`, the two have other members and no value in conflict. */
  | { kind: "two payloads"; place: string; at?: JsonPath }
  | { kind: "profile assumed" | "manifest's profile differs" | "event's profile differs" }
  | { kind: "document"; document: CheckedDocument };

export type ReconstructionFacts =
  | { kind: "other case" | "repeated id" | "orphan" | "aside" | "out of order" | "predecessor absent" }
  | { kind: "receipt missing" }
  | { kind: "required link absent"; fromType: string }
  | { kind: "too few" | "too many"; type: string; total: number; limit: number | undefined }
  | { kind: "task unfinished"; why: Unfinished["why"] }
  | { kind: "receipt's task unfinished"; state: string }
  | { kind: "profile passed over" | "rules evaded"; meant: string };

export type ReceiptFacts =
  /** `reason` is the word of the verifier that knows this kind of receipt. */
  | { kind: "receipt judged"; reason: string }
  | { kind: "receipt of unknown kind"; name: string }
  | { kind: "receipt for another"; of: "task" | "context"; signed: string; own: string }
  | { kind: "receipt untied" };

/** Who says so: the party in a signed confirmation, or its own records in the reviewer's hands. */
export interface Witness {
  party: string;
  by: "confirmation" | "records";
}

export type CustodyFacts =
  /** `isInItsName` is false for the other end of a call. */
  | ({ kind: "disowned"; isInItsName: boolean } & Witness)
  /** `addedIn` is the later edition that has an event of that id, if one has. */
  | ({ kind: "omitted" | "later"; record: NamedRecord; addedIn: number | undefined } & Witness)
  /** Without `party`, the events name none. */
  | {
      kind: "unconfirmed";
      party: string | undefined;
      why: "no key" | "no answer" | "earlier edition" | "not in records" | "partly" | "key out of date";
    }
  | { kind: "taken on the sealer's word"; party: string }
  /** Without `shortfall`, it is signed, but for another root. */
  | { kind: "confirmation not counted"; party: string; hasDissent: boolean; shortfall: string | undefined }
  | { kind: "dated after sealing"; existedAt: string }
  /** `edition` is the first that holds the whole claim. */
  | { kind: "seal not dated"; before: string; edition: number; existedAt: string | undefined };

/** `readings` are the values that were compared, the blamed row's among them. */
export type RuleFacts = { row: RowName; readings: Reading[] } & (
  | { kind: "unreadable" | "uncovered" | "withheld" | "skipped" | "ambiguous" | "empty list" | "differs" }
  /** `pair` are the first two of the rows that are alike. */
  | { kind: "twin"; pair: [RowName, RowName]; total: number }
  /** `file` is that of a reference table. `isNarrowed` says that the rule has `where`. */
  | { kind: "no partner"; partners: Table; file: string | undefined; isNarrowed: boolean }
  /** `about` are the first partner's values, but for those that it was matched on. */
  | { kind: "has partner"; matchedOn: Reading[]; partner: RowName; about: Reading[]; total: number }
  | { kind: "unmet"; matchedOn: Reading[]; unmet: [UnmetCondition, ...UnmetCondition[]] }
  /** `others` belong to other cases, and are for nobody who is shown this case alone. */
  | { kind: "shared"; others: OtherCase[]; total: number }
);

export interface RowName {
  table: Table;
  /** In the event's list, if the table is of a list. */
  position: number | undefined;
  /** The key and the id of its event. */
  node: string;
  eventId: string;
  /** For a row of a reference table, which has no event. */
  inFile?: RowInFile;
}

/** A value that a rule read, and where. It is private if its column is. Without a column, it is the row's list. */
export interface Reading {
  row: RowName;
  column: Column | undefined;
  /** Undefined if it is absent. `text` is empty for a list or an object. */
  found: { type: JsonNode["type"]; text: string; items: number } | undefined;
  /** The text of the value that it was read as, if it could be. */
  read: string | undefined;
  /** Which of the event's contents holds it. */
  place: string;
  input: string;
  path: string;
}

export interface UnmetCondition {
  left: Term;
  operator: Operator;
  right: Term[];
  tolerance: string | undefined;
}

/** An operand with its value. It is private if any of `columns` is. */
export interface Term {
  kind: Operand["kind"];
  /** Undefined for the least or the greatest of no rows. */
  value: { type: ValueType; text: string } | undefined;
  /** Every column that it is computed from. */
  columns: Column[];
  table?: Table;
  /** The one row that it reads, if there is only one. */
  row?: RowName;
  operands?: Term[];
}

export interface CheckedDocument {
  /** The key of the event that commits to it. */
  node: string;
  name: string;
  /** As the event states it. */
  digest: string;
  /** The columns that name it and that a rulebook marks private. */
  privateFields: string[];
  status: "matched" | "differs" | "absent";
  file: InputRecord | undefined;
  /** The sealed file is among the evidence, but a reviewer who went by the name would open this one. */
  impostor?: InputRecord;
}
