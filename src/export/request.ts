// Requests for the missing or contradicting records, a letter for each organization to ask. They accuse nobody,
// and hold no private value. An organization is told what its own records state, and not what another's do.

import { groupBy, memoize, unique, uniqueBy } from "../base/collections.ts";
import { capitalize, formatNumber, inSentence, listOf, quote, visible } from "../base/text.ts";
import type { Facts } from "../core/facts.ts";
import type { CaseEvent } from "../core/format/model.ts";
import { type CaseDetails, eventAt, isCase, partyName, type VerifiedCase } from "../evidence/case/index.ts";
import { typeNameOf } from "../evidence/case/views/index.ts";
import { OUTSIDER } from "../report/audience.ts";
import { needing } from "../report/catalogue.ts";
import type { ComparedValue, Finding } from "../report/report.ts";
import type { Judged } from "../views/basis.ts";
import type { ResultDetails } from "../views/details.ts";
import { openFindings } from "../views/overview.ts";
import { publishedOne } from "../views/published.ts";
import { reliableParty } from "./parties.ts";
import { byRecord, valueText } from "./sections/reasons.ts";

const ITEMS_PER_POINT = 8;
/** Past this many organizations, whoever sent the evidence is asked for the rest. */
const MOST_ADDRESSEES = 20;
const OUR_RECORDS = "our own records";
const SENDER = "Whoever sent the evidence";

export interface Letter {
  /** The organization that an unchanged record names, or words such as "Whoever sent the evidence". */
  to: string;
  text: string;
}

export interface Signature {
  claimReference: string;
  reviewerName: string;
}

/** One thing to ask for. `needed` replaces the requests of the findings' codes. */
interface Point {
  clause: string;
  needed?: string;
  findings: readonly Finding[];
}

export function requestLetters(judged: Judged, { claimReference, reviewerName }: Signature): Letter[] {
  const details = publishedOne(judged, OUTSIDER);
  const { result, causes } = details;
  const subject = `${result.kind === "case" ? "case " : ""}${quote(result.subject)}${claimReference ? ` (our reference ${claimReference})` : ""}`;
  const letter = (to: string, body: readonly string[]): Letter => {
    const head = [`To: ${to}`, `Subject: Evidence for ${subject}`, "", "Hello,", ""];
    const lines = [...head, ...body, "", "Kind regards,", reviewerName];
    return { to: visible(to), text: lines.map(visible).join("\n") };
  };
  const requests = [...pointsByAddressee(details)].map(([to, points]) =>
    letter(to, [
      `We have checked the evidence for ${subject}, and ${causes.length > 0 ? "cannot yet rely on it" : "need more to complete our review"}. This is not a decision on the claim.`,
      "",
      ...editionLines(details),
      ...points.flatMap((point, index) => pointLines(details, point, index + 1, to)),
      "Please send files as attachments, exactly as they were preserved: opening and saving them again can change them.",
    ]),
  );
  if (result.kind !== "case" || result.anchored) return requests;
  return [
    ...requests,
    letter("Our records office, or an independent custodian", [
      `To check the evidence for ${subject}, we need the manifest or case root that was recorded when the case was preserved.`,
      "",
      "Please take it from your own records, and not from the bundle or from whoever submitted it.",
    ]),
  ];
}

/** The letters on all of these results, with no name under them. */
export function lettersOn(allDetails: readonly Judged[]): (Letter & { result: string })[] {
  return allDetails
    .filter(({ result }) => !result.advisory)
    .flatMap((details) =>
      requestLetters(details, { claimReference: "", reviewerName: "" }).map((letter) => ({
        result: details.result.id,
        ...letter,
      })),
    );
}

export function lettersText(allDetails: readonly Judged[]): string {
  const texts = lettersOn(allDetails).map(({ text }) => text);
  return texts.join(`\n${"-".repeat(72)}\n\n`) || "There is nothing to request.\n";
}

/** The addressee may hold an earlier edition, or have sent what this one adds. */
function editionLines(details: ResultDetails): string[] {
  if (!isCase(details) || !details.result.editions) return [];
  const { context } = details.verified;
  const { editions } = context.model;
  const added = (editions.at(-1)?.added ?? []).map(
    ({ type, id }) => `the ${inSentence(typeNameOf(context, type))} (record ${quote(id)})`,
  );
  return [
    `We checked edition ${editions.length} of the case, which added ${listOf(added, ITEMS_PER_POINT)}.`,
    "",
  ];
}

function pointsByAddressee(details: ResultDetails): Map<string, Point[]> {
  const points: Point[] = [
    ...details.causes.map(({ clause, needed, direct }) => ({ clause, needed, findings: direct })),
    ...(details.result.open_questions ?? []).map(({ code, question }) => ({
      // The question names every party that has not confirmed, and each is asked only about itself.
      clause: code === "PARTY_NOT_CONFIRMED" ? "the case is not yet confirmed" : question.slice(0, -1),
      findings: openFindings(details, code),
    })),
  ];
  const named = new Set<string>();
  const addresseeOf = (party: string | undefined): string => {
    if (party !== undefined && named.size < MOST_ADDRESSEES) named.add(party);
    return party !== undefined && named.has(party) ? party : SENDER;
  };
  const parts = points.flatMap((point) => {
    const asked = point.findings.flatMap((finding) =>
      unique((isCase(details) ? partiesToAsk(details, finding) : [undefined]).map(addresseeOf)).map((to) => ({
        to,
        finding,
      })),
    );
    return [...groupBy(asked, ({ to }) => to)].map(([to, all]) => ({
      ...point,
      findings: all.map(({ finding }) => finding),
      to,
    }));
  });
  return groupBy(parts, ({ to }) => to);
}

/** Where records disagree, nothing shows which is wrong. So each party whose value is in dispute is asked. */
function partiesToAsk(details: CaseDetails, finding: Finding): (string | undefined)[] {
  const facts = factsOf(details, finding);
  const partyOf = (node: string): string | undefined => partyAt(details, node);
  if (facts?.kind === "differs") return departingIn(details, finding).map(partyOf);
  const comparesRecords = ["unmet", "twin", "has partner"].includes(facts?.kind ?? "");
  return comparesRecords ? finding.nodes.map(partyOf) : [partyToAsk(details, finding)];
}

/** A row is blamed for differing from the first. If all the others do, it may well be the first that departs. */
function departingIn({ verified }: CaseDetails, { code, nodes }: Finding): string[] {
  const { examined = 0, findings = [] } = verified.checks.find(({ id }) => id === `rule:${code}`) ?? {};
  const differing = findings.filter(({ facts }) => facts.kind === "differs");
  const agreeing = examined - differing.length;
  if (agreeing > differing.length) return nodes.slice(0, 1);
  const values = unique(differing.map(({ facts }) => "readings" in facts && facts.readings[0]?.read));
  return agreeing === 1 && differing.length > 1 && values.length === 1 ? nodes.slice(-1) : nodes;
}

function partyAt({ verified }: CaseDetails, node: string): string | undefined {
  return reliableParty(verified, eventAt(verified.context.model, node));
}

/** Who keeps the record that is lacking, or made the one that is blamed. Undefined unless unchanged records say. */
function partyToAsk(details: CaseDetails, finding: Finding): string | undefined {
  const { verified } = details;
  const { model, byType } = verified.context;
  const facts = factsOf(details, finding);
  if (facts?.kind === "no partner" && facts.file === undefined)
    return keeperOf(verified)(byType.get(facts.partners.eventType) ?? NO_EVENTS);
  if (facts?.kind === "unconfirmed") return facts.party && partyName(verified.context, facts.party);
  // What a party disputes is for the sealer to explain.
  if (facts && "party" in facts) return undefined;
  // A broken rule blames its first event. Any other finding has an owner only if all its events are one party's.
  if (!finding.values && !finding.open_question && finding.owner === undefined) return undefined;
  return reliableParty(verified, eventAt(model, finding.nodes[0] ?? ""));
}

const NO_EVENTS: readonly CaseEvent[] = [];

/** The one organization that made all of these records, if there is one. */
const keeperOf: (verified: VerifiedCase) => (events: readonly CaseEvent[]) => string | undefined = memoize(
  (verified) =>
    memoize((events) => {
      const [party, ...others] = unique(events.map((event) => reliableParty(verified, event)));
      return others.length === 0 ? party : undefined;
    }),
);

function factsOf(details: ResultDetails, finding: Finding): Facts | undefined {
  return isCase(details) ? factsByFinding(details).get(finding) : undefined;
}

/** The facts behind each worded finding. Both lists are in one order. */
const factsByFinding: (details: CaseDetails) => ReadonlyMap<Finding | undefined, Facts> = memoize(
  ({ verified, findings }) =>
    new Map(
      verified.checks.flatMap((check) =>
        check.findings.map(({ facts }, index) => [findings.get(check.id)?.[index], facts] as const),
      ),
    ),
);

function pointLines(
  details: ResultDetails,
  { clause, needed, findings }: Point,
  number: number,
  to: string,
): string[] {
  const listed = findings.slice(0, ITEMS_PER_POINT);
  const items = listed.map((finding) => findingLines(details, finding, to));
  const requests = needed ? [needing(needed).request] : unique(listed.map((one) => requestFor(details, one)));
  return [
    `${number}. ${capitalize(clause)}.`,
    ...uniqueBy(items, (lines) => JSON.stringify(lines)).flat(),
    ...(findings.length > listed.length
      ? [`   - and ${formatNumber(findings.length - listed.length)} more like these`]
      : []),
    `   Please ${requests.join(" Please also ")}`,
    "",
  ];
}

function requestFor(details: ResultDetails, finding: Finding): string {
  const facts = factsOf(details, finding);
  if (facts?.kind === "no partner" && facts.file === undefined)
    return `send the ${inSentence(facts.partners.label)} for this, or tell us that there is none.`;
  if (facts?.kind === "unconfirmed" && facts.party !== undefined)
    return `compare the sealed case, whose root is ${details.result.computed_root}, with your own records, and send us your signed confirmation (caseverify confirm) or those records.${facts.why === "no key" ? " For a confirmation we also need your public key." : ""}`;
  return details.describe(finding.code).request ?? "explain this.";
}

/** Whoever sent the evidence holds every record of the case, and only our own tables are kept from them. */
function findingLines(details: ResultDetails, finding: Finding, to: string): string[] {
  const { message, values } = finding;
  const facts = factsOf(details, finding);
  if (!isCase(details) || !values || !facts || !("row" in facts)) return [`   - ${message}`];
  const isTheirs = (node: string): boolean => node !== "" && (to === SENDER || partyAt(details, node) === to);
  const records = byRecord(values.filter(({ node }) => isTheirs(node))).map((one) =>
    recordLine(details, one),
  );
  const namesOurFile = facts.kind === "no partner" && facts.file !== undefined;
  if (!namesOurFile && [...finding.nodes, ...values.map(({ node }) => node)].every(isTheirs))
    return [`   - ${message}`, ...records];
  if (facts.kind === "no partner" && !namesOurFile) {
    // Only the values that were to be matched say which record is asked for.
    const keys = values.map((one) => `the ${inSentence(one.label)} ${valueText(one)}`);
    return [
      `   - We have no ${inSentence(facts.partners.label)}${keys.length > 0 ? ` with ${listOf(keys, 6)}` : ""}.`,
    ];
  }
  const others = unique(
    [facts.row, ...facts.readings.map(({ row }) => row)]
      .filter(({ node }) => !isTheirs(node))
      .map(({ table, inFile }) => (inFile ? OUR_RECORDS : `another party's ${inSentence(table.label)}`)),
  );
  return [`   - We cannot reconcile this with ${listOf(others) || OUR_RECORDS}:`, ...records];
}

function recordLine(details: CaseDetails, ofRecord: readonly [ComparedValue, ...ComparedValue[]]): string {
  const [{ record, node }] = ofRecord;
  const party = partyAt(details, node);
  const stated = ofRecord.map((one) => `${one.label} ${valueText(one)}`).join("; ");
  const id = eventAt(details.verified.context.model, node)?.id ?? "";
  return `     ${record} (record ${quote(id)}${party ? `, from ${party}` : ""}): ${stated}`;
}
