// How much of a capture could be audited, why not more, and how to capture the rest.
import { asksForStream, type Call, type Capture } from "../../../a2a/model.ts";
import { count, formatNumber } from "../../../base/text.ts";
import type { TrafficFacts } from "../../../report/report.ts";
import { WEAKNESSES } from "../catalogue.ts";
import type { Audit } from "../verify/audit.ts";
import { callsWithoutBody, isCardFetch } from "../verify/traffic.ts";

const CHROME = /WebInspector/i;

/** By the name that the tool gives itself in a HAR. */
const KEEPING_BODIES: readonly [RegExp, string][] = [
  [/mitmproxy/i, "mitmproxy keeps streamed bodies only with --set store_streamed_bodies=true."],
  [
    /Playwright/i,
    "Open Playwright's whole ZIP or folder, or record with content: “embed”, and let each stream end.",
  ],
  [CHROME, "In Chrome, turn on “Preserve log”, and export before leaving the page."],
];

export function extentOf({ traffic: { capture, calls, cards }, checks }: Audit): TrafficFacts["extent"] {
  const isLacking = callsWithoutBody(calls).length > 0 || capture.unreadable.length > 0;
  if (!isLacking) return cards.size > 0 || !calls.every(isCardFetch) ? "whole" : "none";
  // Cards and requests can show a fault, but only what the agents answered can show that there is none.
  return calls.some(hasAnswer) || checks.some(({ status }) => status === "FAIL") ? "part" : "none";
}

function hasAnswer(call: Call): boolean {
  const isRead = call.raw.responses.length > 0 || call.updates.some(({ kind }) => kind !== "gap");
  return isRead && call.card === undefined && !isCardFetch(call);
}

export function describeExtent(audit: Audit): string {
  const { traffic, checks } = audit;
  const { capture, calls, callerOf, agents } = traffic;
  const total = calls.filter((call) => !isCardFetch(call)).length;
  const unreadable = new Set(capture.unreadable.map(({ entry }) => entry));
  const lacking = callsWithoutBody(calls).filter(({ entry }) => !unreadable.has(entry)).length;
  const isEmpty = extentOf(audit) === "none";
  const weaknesses = Object.keys(WEAKNESSES).length;
  const unassessed = checks.filter(
    ({ layer, status }) => layer === "weaknesses" && status === "NOT_CHECKED",
  ).length;
  const cardless = agents.all.filter(({ cards }) => cards.length === 0).length;
  const mayExplain = !isEmpty && unassessed > 0;
  return [
    !isEmpty &&
      `Of the ${weaknesses} weaknesses, ${unassessed > 0 ? weaknesses - unassessed : "all"} could be assessed.`,
    lacking > 0 &&
      `A request or response body is missing from ${formatNumber(lacking)} of ${count(total, "call")}.`,
    isEmpty && total + unreadable.size === 0 && "It holds only card fetches, without their bodies.",
    lacking > 0 && mayBeEmpty(calls) && "Other streams were kept, so the agent may have sent nothing.",
    (lacking > 0 || (isEmpty && unreadable.size === 0)) && howToKeepBodies(capture),
    unreadable.size > 0 &&
      `${count(unreadable.size, "entry", "entries")} could not be read in full: ask for the original capture.`,
    mayExplain &&
      cardless > 0 &&
      `No card was captured for ${count(cardless, "agent")}: begin the capture before the client starts.`,
    mayExplain &&
      total > 0 &&
      !calls.some(callerOf) &&
      `No request shows who made it: ${howToKeepCredentials(capture)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** A HAR writes a stream that ended before its first event just as one that was not stored. */
function mayBeEmpty(calls: readonly Call[]): boolean {
  return calls.some(({ streamed }) => streamed) && callsWithoutBody(calls).every(asksForStream);
}

function howToKeepBodies({ tool = "" }: Capture): string {
  return (
    KEEPING_BODIES.find(([name]) => name.test(tool))?.[1] ??
    "Capture again with the bodies of requests, responses and streams."
  );
}

function howToKeepCredentials({ tool = "" }: Capture): string {
  return CHROME.test(tool)
    ? "Chrome keeps credentials only in “Export HAR (with sensitive data)”"
    : "if the agents ask for credentials, capture the request headers too";
}
