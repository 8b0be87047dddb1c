// Who says what of a case. Nothing here says who is right.

import { groupBy, isDefined, unique } from "../../../base/collections.ts";
import { capitalize, count, inSentence, listOf, quote, truncate } from "../../../base/text.ts";
import type { NamedRecord } from "../../../core/anchors/confirmation.ts";
import { restsOnManifest } from "../../../core/checks/confirmations.ts";
import type { Context } from "../../../core/context.ts";
import type { CustodyFacts, Facts } from "../../../core/facts.ts";
import { isFailure, isOpenQuestion } from "../../../core/findings.ts";
import type { Check, Custody, Finding, PartyStanding, Verdict } from "../../../core/verdict.ts";
import type { Finding as Worded } from "../../../report/report.ts";
import type { Cause } from "../../../views/details.ts";
import { subjectOf } from "../explain/causes.ts";
import { privacyOf } from "../explain/privacy.ts";
import { typeNameOf } from "../views/type-names.ts";

const LONGEST_NAME = 60;
const PARTIES_NAMED = 5;

type Dissent = Extract<CustodyFacts, { by: string }>;

export function partyName(context: Context, party: string): string {
  return truncate(privacyOf(context).mask(party), LONGEST_NAME);
}

export function custodySentence(facts: CustodyFacts, found: Finding, context: Context): string {
  const { name, verb, events } = subjectOf([found], context);
  const party = "party" in facts && facts.party !== undefined ? partyName(context, facts.party) : "";
  switch (facts.kind) {
    case "disowned":
      return facts.by === "records"
        ? `${party}'s log, as you have it, lacks ${name || "that record"} or has it otherwise.`
        : `In its signed confirmation, ${party} disowns ${name || "a record that is not in this bundle"}.`;
    case "omitted":
    case "later": {
      if (facts.addedIn !== undefined)
        return `${party} reported the ${typeOf(facts, context)} ${quote(facts.record.eventId)} as not sealed. Edition ${facts.addedIn} adds it, ${isFailure(found) || isOpenQuestion(found) ? `but ${party} has not confirmed that record` : `and ${party} confirms that record`}.`;
      const where =
        facts.by === "records"
          ? `${party}'s log, as you have it, holds`
          : `In its signed confirmation, ${party} lists`;
      return `${where} the ${typeOf(facts, context)} ${quote(facts.record.eventId)} as ${facts.kind === "omitted" ? "a record of this case, and the bundle lacks it" : "later than what was sealed"}.`;
    }
    case "unconfirmed": {
      if (facts.party === undefined)
        return `${capitalize(name)} ${verb("names", "name")} no party, and nobody has confirmed ${verb("it", "them")}.`;
      const what =
        found.nodes.length > 0 ? `${name} in its name` : "this case, although it takes part in every one";
      return {
        "no key": `${party} has not confirmed ${what}, and you hold no key for that name.`,
        "no answer": `${party} has not confirmed ${what}.`,
        "earlier edition": `${party} answered on an earlier edition, and has not confirmed this one.`,
        "not in records": `${party}'s records, as you have them, hold nothing of this case.`,
        partly: events.some((event) => restsOnManifest(context, event))
          ? `${party}'s confirmation cannot vouch for ${name}: an exchange that only the manifest covers is not part of what it signed.`
          : `${party} has answered, but has neither confirmed nor disowned ${what}.`,
        "key out of date": `${party} dissents in a confirmation that does not count, because its key is out of date.`,
      }[facts.why];
    }
    case "taken on the sealer's word":
      return `${party} keeps no key, so ${name} in its name ${verb("rests", "rest")} on the sealer's word.`;
    case "confirmation not counted":
      return `A confirmation in the name of ${quote(party)} does not count: ${privacyOf(context).mask(facts.shortfall ?? "it is for another sealing of this case")}.${facts.hasDissent ? " It disputes what was sealed." : ""}`;
    case "dated after sealing":
      return `${capitalize(name)} is dated more than a day after ${facts.existedAt}, when a time-stamp shows that it already existed.`;
    case "seal not dated": {
      const what =
        facts.edition > 1 ? `edition ${facts.edition}, the first that holds the whole claim` : "the case";
      return facts.existedAt
        ? `You require a time-stamp by ${facts.before}, and the earliest valid one is of ${facts.existedAt} for ${what}.`
        : `No valid time-stamp covers ${what}, and you require one by ${facts.before}.`;
    }
  }
}

/** `all` are of one party and one kind. */
function dissentClause(facts: Dissent, all: readonly Pick<Finding, "nodes">[], context: Context): string {
  const records = `${partyName(context, facts.party)}'s records`;
  if (facts.kind === "disowned") {
    const name = subjectOf(all, context).name || "a record that is not in this bundle";
    return `${records} do not bear out ${name}${facts.isInItsName && all.length === 1 ? ", which was sealed in its name" : ""}`;
  }
  if (facts.addedIn !== undefined && all.length === 1)
    return `${partyName(context, facts.party)} has not yet confirmed ${subjectOf(all, context).name}, which it had found left out`;
  const type = typeOf(facts, context);
  const what =
    all.length > 1
      ? `${count(all.length, "record")} that`
      : `${/^[aeiou]/i.test(type) ? "an" : "a"} ${type} that`;
  return `${records} hold ${what} ${all.length > 1 ? "were" : "was"} not sealed`;
}

function typeOf({ record: { eventType } }: { record: NamedRecord }, context: Context): string {
  return eventType ? inSentence(typeNameOf(context, eventType)) : "record";
}

/** A cause for each party that disowns records or misses some. `worded` are the check's findings, in their order. */
export function dissentCauses(
  check: Check | undefined,
  worded: readonly Worded[],
  context: Context,
): Cause[] {
  const dissents = (check?.findings ?? []).flatMap(({ facts, severity }, index) =>
    severity === "failure" && (facts.kind === "disowned" || facts.kind === "omitted")
      ? { facts, finding: worded[index] as Worded }
      : [],
  );
  return [...groupBy(dissents, ({ facts }) => `${facts.kind} ${facts.party}`).values()].map((same) => {
    const direct = same.map(({ finding }) => finding) as Cause["direct"];
    return { clause: dissentClause(same[0].facts, direct, context), direct, knockOn: [] };
  });
}

const CUSTODY_KINDS: readonly string[] = [
  "disowned",
  "omitted",
  "later",
  "unconfirmed",
  "taken on the sealer's word",
  "confirmation not counted",
  "dated after sealing",
  "seal not dated",
] satisfies CustodyFacts["kind"][];

export function isOfCustody(facts: Facts): facts is CustodyFacts {
  return CUSTODY_KINDS.includes(facts.kind);
}

export const NOBODY_CONFIRMED =
  "No party has confirmed it, so who wrote each record, and whether any was left out, rests on the sealer's word";

/** Who confirmed the case and by when it existed, or that nobody says. */
export function custodySummary(
  { isIntact, custody: { parties, datings } }: Verdict,
  context: Context,
): string {
  if (!isIntact)
    return "This is not the case as it was sealed, so no confirmation or time-stamp is about it.";
  const phrase = (standing: PartyStanding["standing"], opening: string): string[] => {
    const names = parties
      .filter((one) => one.standing === standing)
      .map(({ party }) =>
        party === undefined ? "whoever made the records that name no party" : partyName(context, party),
      );
    return names.length > 0 ? [`${opening} ${listOf(names, PARTIES_NAMED)}.`] : [];
  };
  const who = parties.every(({ standing }) => standing === "sealers-word")
    ? [`${NOBODY_CONFIRMED}.`]
    : [
        ...phrase("disputed", "Disputed by"),
        ...phrase("unconfirmed", "Not confirmed by"),
        ...phrase("confirmed", "Confirmed by"),
        ...phrase("sealers-word", "On the sealer's word:"),
      ];
  return [...who, datingSentence(datings)].join(" ");
}

function datingSentence(datings: Custody["datings"]): string {
  const dated = datings.filter(isDefined);
  if (dated.length === 0) return "No time-stamp shows by when it existed.";
  const times = dated.map(({ time }, index) => {
    const subject = datings.length === 1 ? "it" : `edition ${index + 1}`;
    return `${subject} ${index === 0 ? "existed " : ""}by ${time.replace("T", " ").replace("Z", " UTC")}`;
  });
  const authorities = unique(dated.map(({ authority }) => quote(authority)));
  const undated = dated.length < datings.length ? ` No time-stamp covers edition ${datings.length}.` : "";
  return `${capitalize(listOf(times, times.length))}, as ${listOf(authorities)} ${authorities.length > 1 ? "attest" : "attests"}.${undated}`;
}
