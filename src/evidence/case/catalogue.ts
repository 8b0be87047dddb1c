import { isDefined, memoize } from "../../base/collections.ts";
import { inSentence } from "../../base/text.ts";
import { type CaseCode, type CheckId, isCaseCode, LAYER_OF } from "../../core/codes.ts";
import type { Profile } from "../../core/rules/profile/profile.ts";
import type { Rule, Rulebook } from "../../core/rules/rulebook.ts";
import type { Decision } from "../../core/verdict.ts";
import type { KindWords } from "../../report/catalogue.ts";
import { type CheckEntry, type CodeEntry, needing } from "../../report/catalogue.ts";

const TITLES: Record<CheckId, string> = {
  envelopes: "A2A envelopes",
  events: "Event hashes",
  edges: "Link hashes",
  root: "Case root",
  editions: "Editions",
  bindings: "Bindings",
  profile: "Profile",
  documents: "Documents",
  membership: "Case membership",
  graph: "Graph",
  links: "Links",
  order: "Order",
  "required-evidence": "Required evidence",
  "profile-choice": "Choice of profile",
  confirmations: "The parties' word",
  "time-stamps": "Time-stamps",
};

export const CHECKS = Object.fromEntries(
  Object.entries(TITLES).map(([id, title]) => [id, { layer: LAYER_OF[id as CheckId], title }]),
) as Record<CheckId, CheckEntry>;

/** The codes of the consistency layer belong to whichever rule raises them. */
type Entry = CodeEntry<CheckId | "rules">;

function failure(check: Entry["check"], tag: string, meaning: string, needed: string): Entry {
  return { check, severity: "failure", tag, meaning, ...needing(needed) };
}

function notice(check: Entry["check"], tag: string, meaning: string, ask: string): Entry {
  return { check, severity: "notice", tag, meaning, ask };
}

function question(check: Entry["check"], tag: string, meaning: string, needed: string): Entry {
  return { check, severity: "notice", tag, meaning, needed, ...needing(needed) };
}

export const CODES: Readonly<Record<CaseCode, Entry>> = {
  A2A_ENVELOPE_MISMATCH: failure(
    "envelopes",
    "exchange differs",
    "The A2A exchange behind an event is missing, repeated, or not the one that was sealed.",
    "the one exchange that was preserved for the event, exactly as it was sealed",
  ),
  EVENT_COMMITMENT_MISMATCH: failure(
    "events",
    "altered",
    "An event's content no longer gives the hash that was recorded for it.",
    "the bundle exactly as it was sealed, so that the two copies can be compared",
  ),
  EDGE_COMMITMENT_MISMATCH: failure(
    "edges",
    "link differs",
    "An event's links to earlier events are not the links that were sealed.",
    "the event and the events that it rests on, exactly as they were sealed",
  ),
  CASE_ROOT_MISMATCH: failure(
    "root",
    "root differs",
    "The root rebuilt from the bundle is not the root recorded for the case.",
    "the complete bundle as it was first sealed, and word of any later sealing",
  ),
  EDITION_MISMATCH: failure(
    "editions",
    "not an extension",
    "The bundle is put forward as a later edition, and does not hold the earlier one unchanged.",
    "the earlier edition as it was sealed, so that the two can be compared",
  ),
  RUNTIME_LINK_MISMATCH: failure(
    "bindings",
    "other exchange",
    "An event names one A2A message, task, context or artifact, and its exchange holds another.",
    "the exchange that carries the identifiers stated in the event",
  ),
  PAYLOAD_MISMATCH: failure(
    "bindings",
    "content differs",
    "The business content is not the content whose digest the event recorded.",
    "the original content whose digest the event records",
  ),
  RECEIPT_MISMATCH: failure(
    "bindings",
    "receipt differs",
    "An event commits to a receipt that the bundle does not hold unchanged.",
    "the receipt exactly as it was when the event was sealed",
  ),
  PROFILE_MISMATCH: failure(
    "profile",
    "other profile",
    "The case was sealed under other rules than the profile that was applied.",
    "the name and file of the profile that the case was sealed under",
  ),
  CASE_MISMATCH: failure(
    "membership",
    "other case",
    "An event belongs to another case.",
    "this case's own record of that step, and the reason why another case's was included",
  ),
  DUPLICATE_EVENT_ID: failure(
    "graph",
    "repeated id",
    "Two events share one id, so a link to it could mean either.",
    "a statement of which copy is the original",
  ),
  ORPHANED_EVIDENCE: failure(
    "graph",
    "orphan",
    "The final claim does not rest on an event, directly or through others.",
    "the records that connect the event to the claim, or the reason why it was included",
  ),
  BROKEN_PREDECESSOR: failure(
    "links",
    "broken link",
    "An event does not rest on the earlier step that it names or that the profile requires.",
    "the earlier record that the event rests on, from this same case",
  ),
  WRONG_ORDER: failure(
    "order",
    "out of order",
    "An event does not come after the step that it depends on.",
    "records that show the order in which these steps took place",
  ),
  MISSING_RECEIPT: failure(
    "required-evidence",
    "no receipt",
    "The profile requires a receipt for an event, and the bundle holds none for it.",
    "the receipt that was issued for this step",
  ),
  INVALID_RECEIPT: failure(
    "required-evidence",
    "invalid receipt",
    "An event's receipt fails its own checks, or is for another task.",
    "the receipt that was issued for this event's task",
  ),
  AMBIGUOUS_EVIDENCE: failure(
    "required-evidence",
    "too many",
    "There are more events of one type than the profile allows.",
    "a statement of which of these events the claim relies on",
  ),

  DOCUMENT_MISMATCH: failure(
    "documents",
    "document differs",
    "A file that came with the case is not the document that an event commits to.",
    "the document exactly as it was when the event was recorded",
  ),
  VALUE_UNREADABLE: failure(
    "rules",
    "value unreadable",
    "A value that a rule needs is absent, or is not of its type.",
    "the record with that value, or the reason why it was left out",
  ),

  RECORD_DISOWNED: failure(
    "confirmations",
    "disowned",
    "A party's own records do not bear out a record that was sealed.",
    "the source of the sealed record, and the original as it was received",
  ),
  RECORD_OMITTED: failure(
    "confirmations",
    "left out",
    "A party's own records hold a record of this case that was not sealed.",
    "the next edition of the case with that record in it, or the reason why it was left out",
  ),
  DATED_AFTER_SEALING: failure(
    "time-stamps",
    "dated after sealing",
    "An event is dated more than a day after a time-stamp shows that it already existed.",
    "the reason why the record bears a date that had not yet come",
  ),

  PARTY_NOT_CONFIRMED: question(
    "confirmations",
    "not confirmed",
    "A party has not confirmed the records in its name, so they rest on the sealer's word.",
    "a signed confirmation of this case, or the party's own records of it",
  ),
  RECORD_AFTER_SEALING: question(
    "confirmations",
    "case went on",
    "A party's own records of this case go on after the last one that was sealed.",
    "the next edition of the case, with the later records in it",
  ),
  SEAL_NOT_DATED: question(
    "time-stamps",
    "not dated",
    "No valid time-stamp shows that the case existed by the time that you require.",
    "the time-stamp that was made at sealing, with the file that it covers",
  ),
  EDITION_NOT_ANCHORED: question(
    "editions",
    "edition not anchored",
    "Your root is that of an earlier edition, so it does not cover the records that were added since.",
    "the root of the latest edition",
  ),
  EDITION_SUPERSEDED: question(
    "editions",
    "later edition exists",
    "Your records know of a later edition of this case than the one that was sent.",
    "the latest edition of the case",
  ),
  DOCUMENT_NOT_SUPPLIED: question(
    "documents",
    "document not supplied",
    "An event commits to a document that is not among the files.",
    "the document exactly as it was when the event was recorded",
  ),
  TASK_NOT_COMPLETED: question(
    "required-evidence",
    "task not completed",
    "The evidence does not show that an agent's task completed.",
    "the record of how the task ended, or of a later attempt that completed",
  ),
  PAYLOAD_DIFFERS_FROM_ARTIFACT: question(
    "bindings",
    "two payloads",
    "An event's payload differs from what its agent answered.",
    "the agent's own record of what it answered",
  ),
  VALUE_AMBIGUOUS: question(
    "rules",
    "two values",
    "A record states two different values where a rule needs one.",
    "a statement of which value holds",
  ),
  RULE_NOT_APPLIED: question(
    "rules",
    "rule not applied",
    "A record is there, but not the list or the content that a rule judges.",
    "the record in full, or the reason why it holds nothing",
  ),
  PROFILE_IN_DOUBT: question(
    "profile-choice",
    "profile in doubt",
    "The case was judged under a profile that its sealer chose, and you seem to have meant another for it.",
    "the case sealed under the agreed profile, or the reason why it was not",
  ),

  CONFIRMATION_NOT_VERIFIED: notice(
    "confirmations",
    "confirmation not counted",
    "A confirmation does not count: no trusted key of its party verifies it, or it is for another sealing.",
    "Get that party's public key from the party itself and add it as trust, or ask it to confirm this sealing.",
  ),
  ON_SEALERS_WORD: notice(
    "confirmations",
    "on the sealer's word",
    "The records of a party that keeps no key were taken on the sealer's word, as your trust file allows.",
    "If they matter to the dispute, ask that party for its own records.",
  ),
  CASE_EXTENDED: notice(
    "editions",
    "added later",
    "Records were added after the case was first sealed. Nothing that was sealed was changed.",
    "Read the added records, and see by when each edition existed.",
  ),
  RECORD_ASIDE: notice(
    "graph",
    "aside",
    "The claim does not rest on a record. The profile allows that, or the record came with a later edition.",
    "Read it: it may bear on the claim. Rules read it like any other.",
  ),
  ROWS_SKIPPED: notice(
    "rules",
    "rows skipped",
    "A row lacks a value that the rulebook calls optional, so the rules on that value did not judge it.",
    "If the value should be there, ask for it, and make the column required.",
  ),
  ENVELOPE_NOT_ANCHORED: notice(
    "envelopes",
    "exchange not anchored",
    "The root does not cover an A2A exchange, which could have been replaced together with its hash.",
    "Ask the custodian for a manifest that lists the envelope hashes.",
  ),
  PROFILE_ASSUMED: notice(
    "profile",
    "profile assumed",
    "Nobody named the profile, so the default was applied.",
    "Confirm which profile governs this case, and choose it.",
  ),
  RECEIPT_NOT_VERIFIED: notice(
    "required-evidence",
    "receipt unverified",
    "A receipt is present and unchanged, but who issued it was not verified.",
    "Get the issuer's public key from your own records, or confirm the receipt with its issuer.",
  ),
  PAYLOAD_NOT_REPRODUCED: notice(
    "bindings",
    "digest not reproduced",
    "A human initiation records a digest of content that the bundle does not hold.",
    "Ask for the content that was hashed at initiation.",
  ),
  CARD_DIGEST_DIFFERS: notice(
    "envelopes",
    "card digest differs",
    "An Agent Card does not give the digest recorded beside it.",
    "Ask for the Agent Card as it was served at the time.",
  ),
  UNBOUND_RECEIPT: notice(
    "bindings",
    "unbound receipt",
    "No event commits to a receipt, so nothing protects it.",
    "Do not rely on it. Ask which event it belongs to.",
  ),
  INCOMPLETE_EXCHANGE: notice(
    "envelopes",
    "incomplete exchange",
    "Part of an A2A exchange, or an identifier that ties it to its event, was not preserved.",
    "If it matters to the dispute, ask the agent's operator for their logs.",
  ),
  UNBOUND_EXCHANGE: notice(
    "envelopes",
    "unbound exchange",
    "No event owns an exchange, so nothing protects it.",
    "Do not rely on it. Ask which event it belongs to.",
  ),
  UNCOMMITTED_FIELD: notice(
    "envelopes",
    "unprotected field",
    "An exchange has a field outside the ten that are hashed, so nothing protects it.",
    "Do not rely on that field.",
  ),
  STALE_ANNOTATION: notice(
    "root",
    "stale annotation",
    "A stored root, leaf count, index or proof disagrees with the rebuilt tree. These never decide anything.",
    "Nothing, unless another check failed.",
  ),
  MULTIPLE_CANDIDATES: notice(
    "required-evidence",
    "one of several",
    "Several events share a required type, as an amended record would.",
    "Read each of them, and ask which one the claim relies on.",
  ),
  NON_INCREASING_EDGE: notice(
    "order",
    "link does not rise",
    "A link that the profile does not require points to an event that is not later, as in a cycle.",
    "Ask what the link stands for.",
  ),
};

/** These notices limit what a decision means, so they are shown wherever it is shown, as open questions are. */
export const QUALIFYING_NOTICES: readonly CaseCode[] = [
  "ENVELOPE_NOT_ANCHORED",
  "PROFILE_ASSUMED",
  "RECEIPT_NOT_VERIFIED",
  "TASK_NOT_COMPLETED",
  "ROWS_SKIPPED",
  "ON_SEALERS_WORD",
  "CONFIRMATION_NOT_VERIFIED",
];

/** What each decision does not establish. */
export const DECISION_LIMITS: Record<Decision, string> = {
  SUPPORTED:
    "This does not show that the work was correct, who an agent was, or that it had the authority to act.",
  REJECTED:
    "This is about the evidence. It does not say who caused the failure, or that the claim should be denied.",
  UNANCHORED:
    "Whoever holds a bundle can edit and reseal it, so this does not show that anything is unchanged.",
  INCONCLUSIVE: "This accuses nobody. Open the case again with the answers, or decide it on other grounds.",
};

export function ruleWithCode(code: string, rulebooks: readonly Rulebook[]): Rule | undefined {
  return rulebooks.map((rulebook) => rulesByCode(rulebook).get(code)).find(isDefined);
}

const rulesByCode: (rulebook: Rulebook) => ReadonlyMap<string, Rule> = memoize(
  ({ rules }) => new Map(rules.map((rule) => [rule.code, rule])),
);

function describeRule(rule: Rule): Entry {
  const tag = rule.code.toLowerCase().replaceAll("_", " ");
  const title = `“${rule.title}”`;
  if (rule.form === "unique" && rule.acrossCases)
    return notice(
      "rules",
      tag,
      `Another open case has the same value, against the rule ${title}.`,
      rule.ask ?? "Read both cases: nothing shows which is the copy.",
    );
  const request = "explain this, or send the record that accounts for it.";
  return {
    check: "rules",
    severity: "failure",
    tag,
    meaning: `The case breaks the rule ${title}.`,
    ask: rule.ask ?? "Ask for an explanation, or for the record that accounts for it.",
    request,
  };
}

/** A code that is not in `CODES` is a rule's, or one that the profile defines for a missing event type. */
export function describeCode(
  code: string,
  { profile, rulebooks }: { profile: Profile; rulebooks: readonly Rulebook[] },
): Entry {
  if (isCaseCode(code)) return CODES[code];
  const rule = ruleWithCode(code, rulebooks);
  if (rule) return describeRule(rule);
  const type = [...profile.types.values()].find(({ missingCode }) => missingCode === code);
  const label = inSentence(type?.label ?? "event");
  return failure(
    "required-evidence",
    "missing",
    `The bundle lacks the ${label} that the profile requires.`,
    `the ${label} of this case, or the reason why none was preserved`,
  );
}

export const CASE_WORDS: KindWords = {
  subject: "Case",
  anchorAdvice:
    "get this case's root from your own records or an independent custodian, and pass it with --manifest or --root. The root printed above proves nothing.",
};
