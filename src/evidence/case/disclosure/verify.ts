// Decides a disclosure. Every leaf hash is recomputed from the disclosed content, and the hashed bytes
// say whether they are an event or a link. So an inner node of the tree cannot be passed off as either.

import { count, quote, toUtf8 } from "../../../base/text.ts";
import { anchors, type GivenRoot } from "../../../core/anchors/root.ts";
import {
  ENVELOPE_FIELDS,
  edgePreimage,
  envelopePreimage,
  eventPreimage,
  parentPreimage,
  UNCOMMITTED_EVENT_FIELDS,
} from "../../../core/format/commitments.ts";
import type { ProofStep } from "../../../core/format/merkle.ts";
import type { CaseTrust } from "../../../core/trust.ts";
import { isDigest } from "../../../crypto/digest.ts";
import { sha256Hex } from "../../../crypto/sha256.ts";
import { checkOf, type FullCheck, notChecked, type Outcome } from "../../../report/check.ts";
import type { Finding } from "../../../report/report.ts";
import { DISCLOSURE_CHECKS, type DisclosureCode } from "./catalogue.ts";
import type { DisclosedEntry, Disclosure } from "./read.ts";

export interface CheckedEntry extends DisclosedEntry {
  /** The bytes of its leaf. Undefined when the entry is not a well-formed event or link. */
  preimage: Uint8Array | undefined;
  hash: string | undefined;
  /** For a link: the hashes of the two events that it joins. */
  ends: [string, string] | undefined;
  /** The root that its proof leads to. */
  root: string | undefined;
}

type RootTrust = Pick<CaseTrust, "given" | "caseId">;

export interface DisclosureContext extends RootTrust {
  /** The given root, if its origin is trusted. */
  trusted: GivenRoot | undefined;
  disclosure: Disclosure;
  entries: CheckedEntry[];
  /** The case that every disclosed event must belong to. */
  targetCase: string;
}

export interface DisclosureVerdict {
  context: DisclosureContext;
  checks: FullCheck[];
  decision: "INCLUDED" | "REJECTED" | "UNANCHORED";
}

export function verifyProofs(disclosure: Disclosure, trust: RootTrust): DisclosureVerdict {
  const entries = disclosure.entries.map(followProof);
  const trusted = anchors(trust.given) ? trust.given : undefined;
  const targetCase = trust.caseId ?? trusted?.caseId ?? disclosure.majorityCaseId;
  const context = { ...trust, trusted, disclosure, entries, targetCase };
  const outcomes: [keyof typeof DISCLOSURE_CHECKS, Outcome | undefined][] = [
    ["inclusion", checkInclusion(context)],
    ["envelopes", checkExchanges(context)],
    ["root", checkRoot(context)],
    ["membership", checkMembership(context)],
  ];
  const checks = outcomes.flatMap(([id, one]) => (one ? checkOf(id, DISCLOSURE_CHECKS[id].layer, one) : []));
  const hasFailed = checks.some(({ status }) => status === "FAIL");
  return { context, checks, decision: hasFailed ? "REJECTED" : trusted ? "INCLUDED" : "UNANCHORED" };
}

/** An entry may have no other members, because no hash would cover them. */
const MEMBERS = {
  event: ["event", "exchange", "proof"],
  link: ["predecessor_event_hash", "current_event_hash", "proof"],
};

function followProof(entry: DisclosedEntry): CheckedEntry {
  const { kind, node, proof } = entry;
  const event = node.get("event");
  const [from = "", to = ""] = MEMBERS.link.map((name) => node.get(name)?.string);
  const hasNoExtras = node.entries().every(([name]) => MEMBERS[kind].includes(name));
  const isEvent =
    hasNoExtras &&
    event?.type === "object" &&
    !event.entries().some(([name]) => UNCOMMITTED_EVENT_FIELDS.has(name));
  const ends: CheckedEntry["ends"] = hasNoExtras && isDigest(from) && isDigest(to) ? [from, to] : undefined;
  const preimage = isEvent ? eventPreimage(event).slice() : ends && toUtf8(edgePreimage(to, "", from));
  const hash = preimage && sha256Hex(preimage);
  return { ...entry, preimage, hash, ends, root: hash && proof.reduce(parentOf, hash) };
}

function parentOf(below: string, { position, hash }: ProofStep): string {
  return sha256Hex(position === "left" ? parentPreimage(hash, below) : parentPreimage(below, hash));
}

function checkInclusion({ disclosure, entries }: DisclosureContext): Outcome {
  const { statedRoot } = disclosure;
  const findings = entries.flatMap((entry) => {
    const { root, kind, path } = entry;
    if (root === statedRoot) return [];
    if (root === undefined) {
      const message = `The entry at ${path} is not exactly one ${kind} with its proof.`;
      return failure("NOT_A_LEAF", message, at(disclosure, entry));
    }
    const message = `The ${kind} at ${path} does not lead to the stated root.`;
    return failure("NOT_INCLUDED", message, at(disclosure, entry), statedRoot, root);
  });
  return { findings, summary: `${count(entries.length, "proof")} followed` };
}

/** An exchange may have only the fields that are hashed. */
export function exchangeHolds({ node }: DisclosedEntry): boolean {
  const [exchange, commitment] = [node.member("exchange"), node.get("event")?.get("envelope_commitment")];
  return (
    exchange?.type === "object" &&
    exchange.names().every((name) => ENVELOPE_FIELDS.includes(name)) &&
    commitment?.is(sha256Hex(envelopePreimage(exchange))) === true
  );
}

function checkExchanges({ disclosure, entries }: DisclosureContext): Outcome | undefined {
  const carrying = entries.filter(({ node }) => node.member("exchange"));
  if (carrying.length === 0) return undefined;
  const findings = carrying.flatMap((entry) => {
    const message = `The exchange at ${entry.path} is not the one that its event commits to.`;
    return exchangeHolds(entry) ? [] : failure("A2A_ENVELOPE_MISMATCH", message, at(disclosure, entry));
  });
  const summary = `${count(carrying.length, "exchange")} compared with what its event commits to`;
  return { findings, summary };
}

/** A later edition holds all that an earlier one did. */
export function isTrustedRoot({ trusted }: DisclosureContext, root: string | undefined): boolean {
  return trusted !== undefined && [trusted.root, ...(trusted.extends ?? [])].includes(root as string);
}

function checkRoot(context: DisclosureContext): Outcome {
  const { disclosure, trusted } = context;
  if (!trusted) return notChecked("There is no trusted root to compare");
  const { statedRoot } = disclosure;
  const message = "The disclosure is not from the case as it was sealed: its root is not the trusted one.";
  const mismatch = failure("CASE_ROOT_MISMATCH", message, at(disclosure), trusted.root, statedRoot);
  return {
    findings: isTrustedRoot(context, statedRoot) ? [] : [mismatch],
    summary: "Compared with the trusted root",
  };
}

function checkMembership(context: DisclosureContext): Outcome {
  const { disclosure, entries, trusted, targetCase } = context;
  const findings: Finding[] = [];
  const compare = (what: string, caseId: string, entry?: CheckedEntry): void => {
    if (caseId === targetCase) return;
    const message = `${what} is of case ${quote(caseId)}, not ${quote(targetCase)}.`;
    findings.push(failure("CASE_MISMATCH", message, at(disclosure, entry), caseId, targetCase));
  };
  compare("The disclosure", disclosure.majorityCaseId);
  const events = entries.filter(isEventLeaf);
  for (const entry of events)
    compare(`The event at ${entry.path}`, entry.node.get("event")?.get("case_id")?.string ?? "", entry);
  if (events.length === 0 && trusted?.caseId !== undefined) compare("The trusted root", trusted.caseId);
  if (isCaseKnown(context)) return { findings, summary: `Compared with case ${quote(targetCase)}` };
  return {
    ...notChecked("No event is disclosed and no case id is trusted, so the id is the sender's word"),
    findings,
  };
}

/** A link's hash covers no case id. So the case is known only from a disclosed event, or from the reviewer. */
export function isCaseKnown({ entries, caseId, trusted }: DisclosureContext): boolean {
  return entries.some(isEventLeaf) || (caseId ?? trusted?.caseId) !== undefined;
}

function isEventLeaf({ hash, ends }: CheckedEntry): boolean {
  return hash !== undefined && !ends;
}

type Place = Pick<Finding, "nodes" | "edges" | "input" | "path">;

/** Points a finding at one entry, or at the whole file. */
function at({ inputs }: Disclosure, entry?: CheckedEntry): Place {
  return {
    nodes: entry && !entry.ends ? [entry.path] : [],
    edges: entry?.ends ? [entry.path] : [],
    input: inputs[0],
    path: entry?.path ?? "",
  };
}

function failure(
  code: DisclosureCode,
  message: string,
  place: Place,
  recorded?: string,
  recomputed?: string,
): Finding {
  return { code, severity: "failure", message, ...place, recorded, recomputed };
}
