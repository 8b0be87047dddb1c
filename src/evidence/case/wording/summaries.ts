// What each check examined, or why it could not, in a line.

import { count, formatNumber, quote } from "../../../base/text.ts";
import type { CheckId } from "../../../core/codes.ts";
import type { Context } from "../../../core/context.ts";
import { isFailure } from "../../../core/findings.ts";
import { preventsEvaluation } from "../../../core/rules/evaluate.ts";
import type { Check } from "../../../core/verdict.ts";
import { editedSuffix } from "../../../report/profile-name.ts";
import { ruleWithCode } from "../catalogue.ts";
import { NOBODY_CONFIRMED } from "./custody.ts";

export function summaryOf(check: Check, context: Context): string {
  const { model, profile, trusted, targetCase = "" } = context;
  const { examined, leftOut, findings } = check;
  const events = count(examined, "event");
  switch (check.id as CheckId) {
    case "envelopes":
      return `${events} derived from A2A exchanges`;
    case "events":
      return `${count(examined, "event hash", "event hashes")} recomputed`;
    case "edges":
      return `${count(examined, "link hash", "link hashes")} recomputed`;
    case "root":
      return `Rebuilt from ${count(examined, "leaf", "leaves")}${trusted ? " and compared with the trusted root" : ", with no trusted root to compare"}`;
    case "editions":
      return `${count(examined, "edition")} rebuilt`;
    case "bindings":
      return `Identifiers, payloads and receipts of ${events} compared${leftOut ? `; ${leftOut} left out for failing an earlier check` : ""}`;
    case "profile":
      return profileSummary(check, context);
    case "documents":
      return `${examined - findings.filter(({ facts }) => facts.kind === "document").length} of ${count(examined, "document")} matched`;
    case "membership":
      return examined === 0 ? "There are no events" : `${events} compared with case ${quote(targetCase)}`;
    case "graph":
      return examined === 0
        ? "Ids compared; with no claim, nothing can be traced back from one"
        : `${examined} of ${count(model.events.length, "event")} reached from the final claim`;
    case "links":
      return `${count(model.links.length, "link")} followed; ${examined} of ${count(profile.edges.length, "required step")} could be examined`;
    case "order":
      return `Positions compared along ${count(examined, "link")}`;
    case "required-evidence":
      return `${examined} of ${count([...profile.types.values()].filter(({ min }) => min > 0).length, "required type")} present`;
    case "profile-choice":
      return "Another profile may be the one that holds";
    case "confirmations":
      return check.status === "NOT_CHECKED"
        ? NOBODY_CONFIRMED
        : `${count(examined, "party has", "parties have")} answered`;
    case "time-stamps":
      return examined > 0
        ? `A valid time-stamp covers ${examined < model.editions.length ? `edition ${examined}` : "the root"}. Revocation cannot be checked offline`
        : "No valid time-stamp covers the root";
    default:
      return ruleSummary(check, context);
  }
}

function profileSummary({ examined, status }: Check, { profile, trusted }: Context): string {
  if (examined > 0) return "The profile's digest compared with the one recorded at sealing";
  if (trusted?.profileId === undefined) return "Nothing records which profile the case was sealed under";
  return status === "PASS"
    ? "The profile is the one named with the trusted root"
    : `The trusted root names ${quote(trusted.profileId)}, but ${quote(profile.id)}${editedSuffix(profile)} was chosen`;
}

function ruleSummary({ id, status, examined, findings }: Check, { rulebooks }: Context): string {
  const having = (kind: string): number => findings.filter(({ facts }) => facts.kind === kind).length;
  if (status === "NOT_CHECKED")
    return examined === 0
      ? "The evidence is not as it was sealed, so its values prove nothing"
      : "No other case is open to compare it with";
  const blocked = findings.filter(({ facts }) => preventsEvaluation(facts)).length;
  if (having("uncovered") > 0)
    return "Not evaluated: the root does not cover the name of an Artifact that it reads";
  if (blocked > 0)
    return `Not evaluated: a value that it needs is unreadable or ambiguous in ${count(blocked, "row")}`;
  if (examined === 0)
    return having("empty list") > 0
      ? "The list that it judges is empty"
      : "This case has nothing for it to judge";
  const rows = count(examined, "row");
  const rule = ruleWithCode(id.replace("rule:", ""), rulebooks);
  if (rule?.form === "unique" && rule.acrossCases)
    return having("shared") > 0
      ? `Another open case has the values of ${count(having("shared"), "row")}`
      : `No other open case has the values of its ${rows}`;
  const broken = findings.filter(isFailure).length;
  return broken > 0 ? `Broken by ${formatNumber(broken)} of ${rows}` : `Holds for ${rows}`;
}
