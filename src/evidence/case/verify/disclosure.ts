// A leaf's hash is always recomputed from disclosed content. Its preimage names its kind, so no
// inner node of the tree can be passed off as an event or a link.
import { count, listOf, quote } from "../../../base/text.ts";
import { isDigest } from "../../../crypto/digest.ts";
import { sha256Hex } from "../../../crypto/sha256.ts";
import { codesOf, type FullCheck, reportedCheck } from "../../../report/check.ts";
import type { Finding, Result } from "../../../report/report.ts";
import { anchors } from "../../../trust/root.ts";
import { DISCLOSURE_CHECKS, type DisclosureCode } from "../disclosure-catalogue.ts";
import {
  edgePreimage,
  eventPreimage,
  parentPreimage,
  UNCOMMITTED_EVENT_FIELDS,
} from "../read/commitments.ts";
import type { DisclosedEntry, Disclosure } from "../read/disclosure.ts";
import type { CaseTrust } from "./verify.ts";

export interface CheckedEntry extends DisclosedEntry {
  key: string;
  /** Undefined when the entry is no leaf. */
  preimage: Uint8Array | undefined;
  hash: string | undefined;
  /** For a link: the hashes of the events that it joins. */
  ends: [string, string] | undefined;
  /** Where its proof leads. */
  root: string | undefined;
}

export interface VerifiedDisclosure {
  result: Result;
  checks: FullCheck[];
  entries: CheckedEntry[];
}

const MEMBERS = {
  event: ["event", "proof"],
  link: ["predecessor_event_hash", "current_event_hash", "proof"],
};

function checkEntry(entry: DisclosedEntry): CheckedEntry {
  const { kind, node, path, proof } = entry;
  const event = node.get("event");
  const [from = "", to = ""] = MEMBERS.link.map((name) => node.get(name)?.string);
  const exact = node.entries().every(([name]) => MEMBERS[kind].includes(name));
  const isEvent =
    exact &&
    event?.type === "object" &&
    !event.entries().some(([name]) => UNCOMMITTED_EVENT_FIELDS.has(name));
  const ends: CheckedEntry["ends"] = exact && isDigest(from) && isDigest(to) ? [from, to] : undefined;
  const preimage = isEvent ? eventPreimage(event).slice() : ends && edgePreimage(to, "", from).slice();
  const hash = preimage && sha256Hex(preimage);
  const root =
    hash &&
    proof.reduce(
      (below, step) =>
        sha256Hex(
          step.position === "left" ? parentPreimage(step.hash, below) : parentPreimage(below, step.hash),
        ),
      hash,
    );
  return { ...entry, key: path, preimage, hash, ends, root };
}

export function verifyDisclosure(
  id: string,
  { inputs, majorityCaseId, statedRoot, entries: disclosed }: Disclosure,
  { given, caseId, shortfalls }: Omit<CaseTrust, "profiles" | "attached">,
): VerifiedDisclosure {
  const trusted = anchors(given) ? given : undefined;
  const subject = caseId ?? trusted?.caseId ?? majorityCaseId;
  const entries = disclosed.map(checkEntry);
  const finding = (
    code: DisclosureCode,
    message: string,
    entry: CheckedEntry | undefined,
    recorded?: string,
    recomputed?: string,
  ): Finding => ({
    code,
    severity: "failure",
    message,
    nodes: entry && !entry.ends ? [entry.key] : [],
    edges: entry?.ends ? [entry.key] : [],
    input: inputs[0],
    path: entry?.path ?? "",
    recorded,
    recomputed,
  });
  const unproven = entries
    .filter(({ root }) => root !== statedRoot)
    .map((entry) =>
      entry.root === undefined
        ? finding(
            "NOT_A_LEAF",
            `The entry at ${entry.path} is not exactly one ${entry.kind} with its proof.`,
            entry,
          )
        : finding(
            "NOT_INCLUDED",
            `The ${entry.kind} at ${entry.path} does not lead to the stated root.`,
            entry,
            statedRoot,
            entry.root,
          ),
    );
  const statedCases = [
    { entry: undefined, stated: majorityCaseId },
    ...entries.flatMap((entry) =>
      entry.hash && !entry.ends
        ? [{ entry, stated: entry.node.get("event")?.get("case_id")?.string ?? "" }]
        : [],
    ),
  ];
  const strays = statedCases
    .filter(({ stated }) => stated !== subject)
    .map(({ entry, stated }) =>
      finding(
        "CASE_MISMATCH",
        `${entry ? `The event at ${entry.path}` : "The disclosure"} is of case ${quote(stated)}, not ${quote(subject)}.`,
        entry,
        stated,
        subject,
      ),
    );
  // A link commits to no case id, so without an event only the reviewer's records can say whose root it is.
  const hasEvent = entries.some(({ hash, ends }) => hash && !ends);
  const isCaseKnown = hasEvent || (caseId ?? trusted?.caseId) !== undefined;
  if (!hasEvent && trusted?.caseId !== undefined && trusted.caseId !== subject) {
    const message = `The trusted root is of case ${quote(trusted.caseId)}, not ${quote(subject)}.`;
    strays.push(finding("CASE_MISMATCH", message, undefined, trusted.caseId, subject));
  }
  const otherRoot =
    trusted && trusted.root !== statedRoot
      ? [
          finding(
            "CASE_ROOT_MISMATCH",
            "The disclosure is not from the case as it was sealed: its root is not the trusted one.",
            undefined,
            trusted.root,
            statedRoot,
          ),
        ]
      : [];
  const check = (
    checkId: keyof typeof DISCLOSURE_CHECKS,
    findings: Finding[],
    summary: string,
    checked: boolean = true,
  ): FullCheck => ({
    id: checkId,
    layer: DISCLOSURE_CHECKS[checkId].layer,
    findings,
    summary,
    status: findings.length > 0 ? "FAIL" : checked ? "PASS" : "NOT_CHECKED",
  });
  const checks = [
    check("inclusion", unproven, `${count(entries.length, "proof")} followed`),
    check(
      "root",
      otherRoot,
      trusted ? "Compared with the trusted root" : "There is no trusted root to compare",
      trusted !== undefined,
    ),
    check(
      "membership",
      strays,
      isCaseKnown
        ? `Compared with case ${quote(subject)}`
        : "No event is disclosed and no case id is trusted, so the id is the sender's word",
      isCaseKnown,
    ),
  ];
  const codes = codesOf(checks.flatMap(({ findings }) => findings));
  const decision = codes.reason_codes.length > 0 ? "REJECTED" : trusted ? "INCLUDED" : "UNANCHORED";
  const summary = [
    summaryOf(decision, entries),
    ...(isCaseKnown ? [] : [`The case id ${quote(subject)} is the sender's word: no link commits to it.`]),
    ...(trusted ? [] : (shortfalls ?? [])),
  ].join(" ");
  const result: Result = {
    id,
    inputs,
    advisory: false,
    anchored: trusted !== undefined,
    kind: "disclosure",
    subject,
    decision,
    summary,
    ...codes,
    checks: checks.map(reportedCheck),
    computed_root: entries.find(({ root }) => root !== statedRoot)?.root ?? statedRoot,
    ...(given && { given_root: { value: given.root, source: given.source, origin: given.origin } }),
  };
  return { result, checks, entries };
}

function summaryOf(decision: string, entries: readonly CheckedEntry[]): string {
  const totals = (["event", "link"] as const).map(
    (kind) => [entries.filter((entry) => entry.kind === kind).length, kind] as const,
  );
  const what = listOf(totals.filter(([total]) => total > 0).map(([total, kind]) => count(total, kind)));
  if (decision === "REJECTED")
    return "The disclosure does not prove that its content was part of the sealed case.";
  return decision === "INCLUDED"
    ? `The sealed case includes the disclosed ${what}. That is not support for the claim.`
    : "The disclosure agrees with itself, but without a trusted root it shows nothing.";
}
