// How the checks write their findings, and how findings give a check its status.

import { textOf } from "../json/compare.ts";
import type { JsonNode } from "../json/node.ts";
import { type JsonPath, pointerTo } from "../json/pointer.ts";
import { type CaseCode, WEIGHT_OF } from "./codes.ts";
import type { Facts } from "./facts.ts";
import type { Bundle, Exchange, Located } from "./format/bundle.ts";
import type { CaseEvent } from "./format/model.ts";
import type { CheckStatus } from "./public-types.ts";
import type { Check, Finding, MissingLink } from "./verdict.ts";

/** What the function behind a check returns. */
export interface Outcome extends Pick<Check, "findings" | "examined" | "leftOut"> {
  /** The status when nothing failed, if that is not a pass. */
  short?: Exclude<CheckStatus, "PASS" | "FAIL">;
  missingLinks?: MissingLink[];
}

type Weighed = Pick<Finding, "severity" | "open_question">;

export function isFailure({ severity }: Weighed): boolean {
  return severity === "failure";
}

export function isOpenQuestion({ open_question }: Pick<Weighed, "open_question">): boolean {
  return open_question === true;
}

export function statusOf(findings: readonly Weighed[], short: Outcome["short"]): CheckStatus {
  if (findings.some(isFailure)) return "FAIL";
  return short ?? (findings.some(isOpenQuestion) ? "INCONCLUSIVE" : "PASS");
}

export function checkOf(id: string, layer: string, { findings, short, examined, leftOut }: Outcome): Check {
  return { id, layer, status: statusOf(findings, short), examined, leftOut, findings };
}

/** A check that had nothing to examine could not have failed, so it has not passed. */
export function outcomeOf(findings: Finding[], examined: number): Outcome {
  return { findings, examined, short: examined === 0 ? "NOT_PRESENT" : undefined };
}

export type Details = Partial<Omit<Finding, "code" | "severity" | "facts">>;

/** `isOpen` is for a code that is an open question only in some cases. */
export function finding(
  code: CaseCode,
  facts: Facts,
  details: Details = {},
  isOpen: boolean = true,
): Finding {
  const weight = WEIGHT_OF[code];
  return {
    code,
    severity: weight === "failure" ? "failure" : "notice",
    ...(weight === "question" && isOpen && { open_question: true }),
    facts,
    nodes: [],
    edges: [],
    ...details,
  };
}

export const ABSENT = "(absent)";

/** A value of the evidence, as a finding records it. */
export function stated(node: JsonNode | undefined): string {
  return node ? textOf(node) : ABSENT;
}

/** Points a finding at a record, or at the field that `path` leads to inside it. */
export function at(record: Located, ...path: JsonPath): { input: string; path: string } {
  return { input: record.input, path: record.path + pointerTo(path) };
}

export function onEvent(event: CaseEvent, ...path: JsonPath): Details {
  return { nodes: [event.key], ...at(event, ...path) };
}

export function onExchange(event: CaseEvent, exchange: Exchange, ...path: JsonPath): Details {
  return { nodes: [event.key], ...at(exchange, ...path) };
}

/** A place, with the value that is recorded there and the one that the evidence gives. */
export function differing(place: Details, recorded: string, recomputed: string | undefined): Details {
  return { ...place, recorded, recomputed };
}

export function onAllEvents({ inputs, document }: Bundle): Details {
  return { input: inputs[0], path: document ? "/events" : "" };
}
