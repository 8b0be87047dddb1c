// A rule's title says what should hold. A reader first wants to know what happened.
import type { Check } from "../../../core/verdict.ts";
import type { Cause } from "../../../views/details.ts";
import { whatHappened } from "../wording/rule-sentences.ts";
import type { Privacy } from "./privacy.ts";

export function withWhatHappened(cause: Cause, checks: readonly Check[], privacy: Privacy): Cause {
  const [{ code }] = cause.direct;
  const facts = checks
    .find(({ id }) => id === `rule:${code}`)
    ?.findings.find((one) => one.code === code)?.facts;
  return facts && "row" in facts ? { ...cause, happened: whatHappened(facts, privacy) } : cause;
}
