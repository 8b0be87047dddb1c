// One change often raises several codes. This groups the failures under their likeliest causes.
// It is an aid to reading: no decision or code depends on it.

import { groupBy, memoize, unique } from "../../../base/collections.ts";
import { count, inSentence, listOf, quote } from "../../../base/text.ts";
import { unrecordedLinks } from "../../../core/checks/hashes.ts";
import { missingTypes } from "../../../core/checks/required-evidence.ts";
import { type CaseCode, isCaseCode } from "../../../core/codes.ts";
import type { Context } from "../../../core/context.ts";
import { isFailure } from "../../../core/findings.ts";
import { edgePreimage } from "../../../core/format/commitments.ts";
import { type CaseEvent, type CaseModel, hashHolds } from "../../../core/format/model.ts";
import { sha256Hex } from "../../../crypto/sha256.ts";
import type { Finding } from "../../../report/report.ts";
import { type Cause, causesByCode } from "../../../views/details.ts";
import { describeCode } from "../catalogue.ts";
import { eventAt } from "../elements.ts";
import { typeNameOf } from "../views/type-names.ts";

/** A profile's own codes for missing types all count as one here, and so do a rulebook's. */
export type Family = CaseCode | "missing type" | "rule";

export function familyOf({ code, values }: Finding): Family {
  return isCaseCode(code) ? code : values ? "rule" : "missing type";
}

interface Rule {
  shows: (finding: Finding, context: Context) => boolean;
  clause: (subject: Subject, context: Context) => string;
  needed?: string;
  /** Failures that it explains when they touch the same event. */
  nearby?: Family[];
  /** Failures that it explains wherever they are. */
  anywhere?: Family[];
}

/** The events that a cause is about, and a way to name them that agrees with its verb. */
export interface Subject {
  events: CaseEvent[];
  name: string;
  verb: (singular: string, plural: string) => string;
}

function byFamily(
  family: Family,
  clause: Rule["clause"],
  explains: Pick<Rule, "nearby" | "anywhere"> = {},
): Rule {
  return { shows: (finding: Finding): boolean => familyOf(finding) === family, clause, ...explains };
}

/** A clause whose verb agrees with its subject: `the order was changed`, `3 events were changed`. */
function says(singular: string, plural: string, rest: string): Rule["clause"] {
  return ({ name, verb }: Subject): string => `${name} ${verb(singular, plural)} ${rest}`;
}

/** In order: an earlier rule takes the findings that it shows or explains from the later ones. */
const RULES: readonly Rule[] = [
  {
    shows: ({ code }: Finding, context: Context): boolean =>
      code === "CASE_MISMATCH" && isAnotherCase(context),
    clause: (_: Subject, { model, targetCase = "" }: Context): string =>
      `this bundle is for case ${quote(model.bundle.majorityCaseId ?? "")}, but it was checked as case ${quote(targetCase)}`,
    needed: "the bundle of the case under review",
    anywhere: ["CASE_ROOT_MISMATCH", "BROKEN_PREDECESSOR"],
  },
  {
    shows: showsRemoval,
    clause: (_: Subject, context: Context): string =>
      `${missingNames(context) || "an event"} seems to have been removed after sealing`,
    needed: "the complete bundle as it was sealed, with every event that the others rest on",
    nearby: ["BROKEN_PREDECESSOR"],
    anywhere: ["CASE_ROOT_MISMATCH", "EDITION_MISMATCH", "missing type", "ORPHANED_EVIDENCE"],
  },
  byFamily("EVENT_COMMITMENT_MISMATCH", says("was", "were", "changed after sealing"), {
    nearby: [
      "EDGE_COMMITMENT_MISMATCH",
      "CASE_MISMATCH",
      "BROKEN_PREDECESSOR",
      "WRONG_ORDER",
      "A2A_ENVELOPE_MISMATCH",
      "PROFILE_MISMATCH",
      "RECEIPT_MISMATCH",
      "DUPLICATE_EVENT_ID",
    ],
    anywhere: ["CASE_ROOT_MISMATCH", "EDITION_MISMATCH"],
  }),
  byFamily("A2A_ENVELOPE_MISMATCH", exchangeClause, {
    nearby: ["PAYLOAD_MISMATCH", "RUNTIME_LINK_MISMATCH"],
  }),
  byFamily(
    "EDGE_COMMITMENT_MISMATCH",
    ({ name }) => `the links recorded for ${name} are not the sealed ones`,
    { anywhere: ["CASE_ROOT_MISMATCH"] },
  ),
  byFamily("EDITION_MISMATCH", () => "it does not hold the earlier edition unchanged", {
    anywhere: ["CASE_ROOT_MISMATCH"],
  }),
  byFamily("CASE_ROOT_MISMATCH", () => "the bundle as a whole does not give the recorded root"),
  byFamily("PAYLOAD_MISMATCH", ({ name }) => `the content of ${name} is not the content that was recorded`),
  byFamily(
    "RUNTIME_LINK_MISMATCH",
    says("is", "are", "tied to another A2A exchange than the one in the bundle"),
  ),
  byFamily("RECEIPT_MISMATCH", ({ name }) => `the receipt for ${name} was changed or left out`),
  byFamily("PROFILE_MISMATCH", () => "it was sealed under another profile than the one applied"),
  byFamily("DOCUMENT_MISMATCH", ({ name }) => `the document of ${name} is not the one that was sealed`),
  byFamily(
    "missing type",
    (_, context) => `${missingNames(context)} ${missingTypes(context).length === 1 ? "is" : "are"} missing`,
  ),
  byFamily("CASE_MISMATCH", says("belongs", "belong", "to another case"), { nearby: ["BROKEN_PREDECESSOR"] }),
  byFamily("DUPLICATE_EVENT_ID", () => "an event id is used more than once", {
    nearby: ["ORPHANED_EVIDENCE"],
  }),
  byFamily("BROKEN_PREDECESSOR", says("is", "are", "not linked to the step before"), {
    anywhere: ["ORPHANED_EVIDENCE"],
  }),
  byFamily("WRONG_ORDER", ({ name }) => `${name} are out of order`),
  byFamily("ORPHANED_EVIDENCE", ({ name }) => `the claim does not rest on ${name}`),
  byFamily("INVALID_RECEIPT", ({ name }) => `the receipt for ${name} is not valid for it`),
  byFamily("MISSING_RECEIPT", ({ name }) => `the receipt for ${name} is missing`),
  byFamily("AMBIGUOUS_EVIDENCE", () => "there are more events of one type than the profile allows"),
  byFamily("DATED_AFTER_SEALING", says("is", "are", "dated after a time-stamp shows that the case existed")),
  byFamily("VALUE_UNREADABLE", says("lacks", "lack", "a value that a rule needs")),
];

export function causesOf(context: Context, findings: readonly Finding[]): Cause[] {
  const causes: Cause[] = [];
  const byAccident = groupBy(findings.filter(isFailure), ({ accident }) => accident !== undefined);
  let left: Finding[] = byAccident.get(false) ?? [];
  for (const rule of RULES) {
    const parted = groupBy(left, (finding) => rule.shows(finding, context));
    const direct = parted.get(true);
    if (!direct) continue;
    const others = parted.get(false) ?? [];
    const knockOn = explainedBy(rule, direct, others, context);
    const clause = rule.clause(subjectOf(direct, context), context);
    causes.push({ clause, needed: rule.needed, direct, knockOn });
    const taken = new Set(knockOn);
    left = others.filter((finding) => !taken.has(finding));
  }
  // What is left, such as each broken rule of a rulebook, is a cause of its own.
  causes.push(...causesByCode(left, (code) => describeCode(code, context)));
  // Last, so that a harmless change never heads the list while a real one is on it.
  const accidents = byAccident.get(true);
  return accidents ? [...causes, accidentCause(accidents, context)] : causes;
}

function accidentCause(direct: Cause["direct"], context: Context): Cause {
  const { name, verb } = subjectOf(direct, context);
  return {
    clause: `${name} ${verb("was", "were")} changed, apparently by accident when the file was saved again`,
    needed: "the original file as an attachment, not opened and saved again by another program",
    direct,
    knockOn: [],
  };
}

function explainedBy(
  { nearby = [], anywhere = [] }: Rule,
  direct: Finding[],
  others: Finding[],
  { model }: Context,
): Finding[] {
  const places = new Set(direct.flatMap(({ nodes }) => nodes));
  const linksOut = new Set(model.links.filter(({ fromKey }) => places.has(fromKey)).map(({ key }) => key));
  const touches = ({ nodes, edges }: Finding): boolean =>
    nodes.some((key) => places.has(key)) || edges.some((key) => linksOut.has(key));
  const near = new Set(others.filter((finding) => nearby.includes(familyOf(finding)) && touches(finding)));
  // A broken link also cuts the events before it off from the claim, and so explains orphans.
  const cutsOff = [...near].some(({ code }) => code === "BROKEN_PREDECESSOR");
  return others.filter(
    (finding) =>
      near.has(finding) ||
      anywhere.includes(familyOf(finding)) ||
      (cutsOff && finding.code === "ORPHANED_EVIDENCE"),
  );
}

/** Every event is of one case, and that is not the target: most likely the wrong file or the wrong root. */
export const isAnotherCase: (context: Context) => boolean = memoize(
  ({ model: { events, bundle }, targetCase }) =>
    events.length > 0 &&
    bundle.majorityCaseId !== targetCase &&
    events.every(({ caseId }) => caseId === bundle.majorityCaseId),
);

/** An unchanged event was sealed with a link to a predecessor that is no longer there. */
export function showsRemoval({ code, nodes: [key = ""] }: Finding, { model }: Context): boolean {
  const event = code === "EDGE_COMMITMENT_MISMATCH" ? eventAt(model, key) : undefined;
  return (
    event !== undefined &&
    hashHolds(event) &&
    unrecordedLinks(event).some(({ from }) => !from) &&
    // A predecessor that was only given another id is still there, with its recorded hash.
    !alteredEvents(model).some(({ recordedHash }) =>
      event.recordedEdgeHashes.includes(sha256Hex(edgePreimage(event.recordedHash, "", recordedHash))),
    )
  );
}

/** Only the first few, so that `showsRemoval` does not take quadratic time. */
const alteredEvents: (model: CaseModel) => CaseEvent[] = memoize(({ events }) =>
  events.filter((event) => !hashHolds(event)).slice(0, 8),
);

function exchangeClause({ events, name }: Subject): string {
  if (events.every(({ exchanges }) => exchanges.length === 0))
    return `the A2A exchange behind ${name} is missing`;
  const hasOtherContent = events.every(
    ({ node, payloadMatches }) => node.get("payload_sha256") && payloadMatches.length === 0,
  );
  return hasOtherContent
    ? `the content of ${name} differs from what was sealed`
    : `the A2A exchange behind ${name} is not the sealed one`;
}

function missingNames(context: Context): string {
  return listOf(
    missingTypes(context).map(({ label }) => `the ${inSentence(label)}`),
    4,
  );
}

export function subjectOf(direct: readonly Pick<Finding, "nodes">[], context: Context): Subject {
  const { model, byType } = context;
  const events = unique(direct.flatMap(({ nodes }) => nodes)).flatMap((key) => eventAt(model, key) ?? []);
  const labels = unique(
    events.map(({ type, id }) => {
      const name = `the ${inSentence(typeNameOf(context, type))}`;
      return byType.get(type)?.length === 1 ? name : `${name} ${quote(id)}`;
    }),
  );
  return {
    events,
    name:
      events.length <= 3 && labels.length === events.length ? listOf(labels) : count(events.length, "event"),
    verb: (singular: string, plural: string): string => (events.length === 1 ? singular : plural),
  };
}
