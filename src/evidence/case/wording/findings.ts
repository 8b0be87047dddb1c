// Turns the core's checks into the report's, for one audience. No sentence is changed after this.

import type { Context } from "../../../core/context.ts";
import type { Facts } from "../../../core/facts.ts";
import type { Check, Finding as Found } from "../../../core/verdict.ts";
import { type Audience, OFFICE } from "../../../report/audience.ts";
import type { FullCheck } from "../../../report/check.ts";
import type { Finding } from "../../../report/report.ts";
import { privacyOf } from "../explain/privacy.ts";
import { custodySentence, isOfCustody } from "./custody.ts";
import { comparedValues, expectedFor, ruleSentence } from "./rule-sentences.ts";
import { isWithheld, sentenceFor } from "./sentences.ts";
import { summaryOf } from "./summaries.ts";

/** A finding of the core, with what ../explain/ could add. */
export type Explained = Found & Pick<Finding, "owner" | "accident">;

export function wordCheck(check: Check, context: Context, audience: Audience): FullCheck {
  const { id, layer, status, findings } = check;
  const worded = findings.map((one) => wordFinding(one, context, audience));
  return { id, layer, status, summary: summaryOf(check, context), findings: worded };
}

function wordFinding(found: Explained, context: Context, audience: Audience): Finding {
  const { code, severity, open_question, facts: all, ...details } = found;
  const allowed = privacyOf(context, audience);
  // Beside a value that is withheld, one that it was compared with may give it away.
  const isPartly =
    "row" in all && all.readings.some(({ column }) => column && allowed.columns.includes(column));
  const privacy = isPartly ? privacyOf(context, OFFICE) : allowed;
  const facts: Facts = all.kind === "shared" && !audience.seesOtherCases ? { ...all, others: [] } : all;
  const message =
    "row" in facts
      ? ruleSentence(facts, privacy)
      : isOfCustody(facts)
        ? custodySentence(facts, found, context)
        : sentenceFor(facts, found, context, privacy);
  const finding: Finding = { code, severity, ...(open_question && { open_question }), message, ...details };
  if ("row" in facts && facts.kind !== "empty list") {
    finding.values = comparedValues(facts, privacy);
    finding.expected = expectedFor(facts, privacy);
  }
  if (facts.kind === "shared") finding.other_cases = facts.others;
  if (facts.kind === "document" && isWithheld(facts.document, privacy))
    finding.recorded = finding.recomputed = undefined;
  if (
    finding.owner &&
    privacy.columns.some(({ pointer }) => pointer.root === "event" && pointer.steps[0] === "actor")
  )
    finding.owner = undefined;
  return finding;
}
