// What the core says of a case. It is plain data: it holds no part of the bundle, and no sentence.

import type { CheckedDocument, Facts } from "./facts.ts";
import type { CheckStatus, Standing } from "./public-types.ts";
import type { Dating } from "./trust.ts";

export type Decision = "SUPPORTED" | "REJECTED" | "UNANCHORED" | "INCONCLUSIVE";

export interface Verdict {
  decision: Decision;
  checks: Check[];
  /** No check of the bundle's own hashes failed, so its rules were run. */
  isIntact: boolean;
  missingLinks: MissingLink[];
  documents: CheckedDocument[];
  custody: Custody;
}

/** It is about the case as it was sealed, and says nothing of a bundle that is not intact. */
export interface Custody {
  parties: PartyStanding[];
  /** By event key: who confirmed an event that names no party, and so owns it. */
  owners: Map<string, string>;
  /** For each edition, the earliest valid time-stamp that covers it. */
  datings: (Dating | undefined)[];
}

export interface PartyStanding {
  /** Undefined for the events that name no party, and that nobody confirmed. */
  party: string | undefined;
  standing: Standing;
  events: number;
}

export interface Check {
  id: string;
  layer: string;
  status: CheckStatus;
  /** How many things it examined: events, links, documents or rows. */
  examined: number;
  /** How many it left out, because they had failed an earlier check. */
  leftOut?: number;
  findings: Finding[];
}

export interface Finding {
  code: string;
  severity: "failure" | "notice";
  /** A notice that keeps the case from SUPPORTED. */
  open_question?: true;
  facts: Facts;
  /** The keys of the events and links that it is about. See format/element-keys.ts. */
  nodes: string[];
  edges: string[];
  /** The file that `path`, a JSON Pointer, leads into. */
  input?: string;
  path?: string;
  recorded?: string;
  recomputed?: string;
}

/** A link that the profile requires and the bundle lacks. Either end may stand for an event that is missing too. */
export interface MissingLink {
  key: string;
  fromKey: string;
  toKey: string;
}
