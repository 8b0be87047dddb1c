// A result's checks as the reviewer reads them on screen: each code once, in its layer, with causes before what
// follows from them.

import { groupBy, memoize, unique } from "../base/collections.ts";
import { capitalize } from "../base/text.ts";
import { isFailure, isOpenQuestion } from "../core/findings.ts";
import { needing } from "../report/catalogue.ts";
import { failuresFirst } from "../report/check.ts";
import { questionCodes } from "../report/outcome.ts";
import type { Check, Finding } from "../report/report.ts";
import type { ResultDetails } from "./details.ts";
import { abridge, type CodeGroup, gistOf, withoutMirrored } from "./overview.ts";

const ROLES = ["cause", "knock-on", "question", "qualifier", "notice"] as const;

export interface ListedCode extends CodeGroup {
  role: (typeof ROLES)[number];
  /** Its open question, else the rule that it stands for, else the cause that it alone shows, else its meaning. */
  heading: string;
}

export interface Layer {
  name: string;
  checks: (Pick<Check, "id" | "status" | "summary"> & { title: string })[];
  codes: ListedCode[];
}

export function layersOf(details: ResultDetails, findingsPerCode: number): Layer[] {
  const causeCodes = unique(details.causes.flatMap(({ direct }) => direct.map(({ code }) => code)));
  const ranked = [...causeCodes, ...questionCodes(details.result)];
  const roleOf = (finding: Finding): ListedCode["role"] => {
    if (isOpenQuestion(finding)) return "question";
    if (!isFailure(finding)) return details.qualifiers.includes(finding.code) ? "qualifier" : "notice";
    return causeCodes.length === 0 || causeCodes.includes(finding.code) ? "cause" : "knock-on";
  };
  const codes = [...raisedByCode(details)]
    .map(([code, { check, findings: all }]) => {
      const findings = failuresFirst(all);
      const first = findings[0] as Finding;
      const listed: ListedCode = {
        ...details.describe(code),
        ...wordingOf(details, code, check),
        code,
        severity: first.severity,
        role: roleOf(first),
        total: findings.length,
        findings: findings.slice(0, findingsPerCode).map(abridge),
      };
      return { layer: check.layer, listed };
    })
    .sort(
      ({ listed: a }, { listed: b }) =>
        ROLES.indexOf(a.role) - ROLES.indexOf(b.role) || ranked.indexOf(a.code) - ranked.indexOf(b.code),
    );
  return [...groupBy(details.result.checks, ({ layer }) => layer)].map(([name, checks]) => ({
    name,
    checks: checks.map(({ id, status, summary }) => ({ id, status, summary, title: details.checkTitle(id) })),
    codes: codes.filter(({ layer }) => layer === name).map(({ listed }) => listed),
  }));
}

function wordingOf(details: ResultDetails, code: string, check: Check): Pick<ListedCode, "heading" | "ask"> {
  const { meaning, ask } = details.describe(code);
  const open = details.result.open_questions?.find((one) => one.code === code);
  if (open) return { heading: open.question, ask: open.ask };
  if (check.id === `rule:${code}`) return { heading: `Rule: ${details.checkTitle(check.id)}`, ask };
  const [cause, another] = details.causes.filter(({ direct }) => direct.some((one) => one.code === code));
  if (!cause || another || cause.direct.some((one) => one.code !== code)) return { heading: meaning, ask };
  return { heading: `${capitalize(cause.clause)}.`, ask: cause.needed ? needing(cause.needed).ask : ask };
}

export function findingsWithCode(details: ResultDetails, code: string, limit: number): Finding[] {
  return failuresFirst(raisedByCode(details).get(code)?.findings ?? [])
    .slice(0, limit)
    .map(abridge);
}

interface Raised {
  /** The first that raised the code. */
  check: Check;
  findings: [Finding, ...Finding[]];
}

const raisedByCode: (details: ResultDetails) => ReadonlyMap<string, Raised> = memoize((details) => {
  const raised = new Map<string, Raised>();
  for (const check of details.result.checks)
    for (const [code, findings] of groupBy(
      withoutMirrored(details.findings.get(check.id) ?? []),
      ({ code }) => code,
    )) {
      const earlier = raised.get(code);
      raised.set(
        code,
        earlier ? { ...earlier, findings: merged(earlier.findings, findings) } : { check, findings },
      );
    }
  return raised;
});

/** Every rule that needs an unreadable value reports it, and the reader needs to be told once. */
function merged(earlier: Raised["findings"], later: readonly Finding[]): Raised["findings"] {
  const known = new Set(earlier.map(gistOf));
  return [...earlier, ...later.filter((finding) => !known.has(gistOf(finding)))];
}
