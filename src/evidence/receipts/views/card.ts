import { capitalize, inSentence, listOf, quote, toUtf8 } from "../../../base/text.ts";
import type { Graph, GraphNode } from "../../../graph/graph.ts";
import type { CodeEntry } from "../../../report/catalogue.ts";
import { codesOf, type FullCheck, isFailure, reportedCheck } from "../../../report/check.ts";
import { outcomeOf, STATUS_WORDS, toneOf } from "../../../report/outcome.ts";
import type { Result } from "../../../report/report.ts";
import { type DetailView, resultKey } from "../../../views/detail-view.ts";
import { causesByCode, type ResultDetails } from "../../../views/details.ts";
import { fieldsOf } from "../../../views/fields.ts";
import type { Inspection, Preimage } from "../../../views/inspection.ts";
import { type Marking, markingBy } from "../../../views/marking.ts";
import { preimageOf } from "../../../views/preimage.ts";
import {
  CAPABILITY_CHECKS,
  CAPABILITY_CODES,
  type CapabilityCheck,
  type CapabilityCode,
} from "../card-catalogue.ts";
import { isSignedPath, signedBody } from "../read/card.ts";
import { hashOf } from "../read/spelling.ts";
import { type CardContext, cardChecks, termsOf } from "../verify/card.ts";
import type { VerifiedThread } from "../verify/verify.ts";
import { guessedTime } from "./timeline.ts";

const describe = (code: string): CodeEntry => CAPABILITY_CODES[code as CapabilityCode];
const titleOf = (id: string): string => CAPABILITY_CHECKS[id as CapabilityCheck].title;

/** `threads` are the open threads that name the card's key as their peer's. */
export function capabilityDetails(
  id: string,
  context: CardContext,
  threads: readonly VerifiedThread[],
): ResultDetails {
  const checks = cardChecks(context);
  const all = checks.flatMap((check) => check.findings);
  const findings = new Map(checks.map((check) => [check.id, check.findings]));
  const passed = (wanted: CapabilityCheck): boolean =>
    checks.some((check) => check.id === wanted && check.status === "PASS");
  const failure = all.find(isFailure);
  const decision = failure ? "REJECTED" : passed("trust") ? "ACCEPTED" : "UNANCHORED";
  const result: Result = {
    id,
    inputs: [context.input],
    advisory: false,
    anchored: failure ? context.issuers.length > 0 : passed("trust"),
    kind: "capability-card",
    subject: context.card.issuer,
    decision,
    summary: failure?.message ?? acceptance(passed("trust"), checks),
    ...codesOf(all),
    checks: checks.map(reportedCheck),
  };
  const body = signedBody(context, result.notices.includes("early_numbers") ? "early" : "later");
  return {
    result,
    findings,
    causes: causesByCode(all, describe),
    limits: "A card shows what its issuer promised, and not what the agent did.",
    qualifiers: ["no_expiry", "not_yet_issued"].filter((code) => result.notices.includes(code)),
    describe,
    checkTitle: titleOf,
    graph: (): Graph => graphOf(checks, markingBy(findings, describe)),
    inspect: (key: string): Inspection | undefined =>
      findings.has(key) ? inspect(key, context, passed("trust"), hashOf(body)) : undefined,
    preimage: (): Preimage => preimageOf(toUtf8(body), context.node),
    detailViews: (): DetailView[] => [termsTable(context), threadsTable(threads)],
  };
}

function acceptance(trusted: boolean, checks: readonly FullCheck[]): string {
  if (!trusted) return "The card is signed with its own key, but nothing shows that the key is its issuer's.";
  const skipped = checks
    .filter(({ status }) => status === "NOT_CHECKED")
    .map(({ id }) => inSentence(titleOf(id)));
  return `The card is signed with a key that you trust for its issuer${skipped.length > 0 ? `. Not checked: ${listOf(skipped)}` : ", and meets your policy"}.`;
}

function graphOf(checks: readonly FullCheck[], marking: Marking): Graph {
  const nodes = checks.map(
    ({ id, status }): GraphNode => ({
      key: id,
      title: titleOf(id),
      detail: STATUS_WORDS[status],
      ghost: status === "NOT_CHECKED",
      ...marking(id),
    }),
  );
  return {
    nodes,
    edges: nodes.slice(1).map(({ key, ghost, mark }, index) => ({
      key: `link:${key}`,
      from: nodes[index]?.key as string,
      to: key,
      ghost,
      mark: mark === "failure" ? mark : "none",
      tags: [],
    })),
  };
}

function inspect(
  key: string,
  { node, card, fingerprint }: CardContext,
  trusted: boolean,
  bodyHash: string,
): Inspection {
  const note = trusted
    ? "A key that you trust for this issuer signed the card."
    : "No trusted signature was confirmed.";
  return {
    key,
    kind: "node",
    title: titleOf(key),
    subtitle: `${card.name}, key ${fingerprint ?? "unreadable"}`,
    hashes: [{ id: "body", label: "Signed fields", recomputed: bodyHash }],
    sections: [
      {
        id: "card",
        title: "Capability card",
        note,
        ...fieldsOf(node, (path) => (trusted && isSignedPath(path) ? "signature" : "none")),
      },
    ],
    related: [],
  };
}

function termsTable(context: CardContext): DetailView {
  return {
    id: "terms",
    kind: "table",
    title: "Policies",
    note: `What the card of ${quote(context.card.name)} states, against what you require.`,
    columns: ["Policy", "The card states", "You require"],
    rows: termsOf(context).map(({ label, stated, required, met }) => ({
      tone: !required ? "plain" : met ? "good" : "bad",
      cells: [capitalize(label), stated, required ?? "nothing"],
    })),
  };
}

function threadsTable(threads: readonly VerifiedThread[]): DetailView {
  return {
    id: "threads",
    kind: "table",
    title: "Threads with this peer",
    note: "Open threads whose receipts name this card's key. To judge the card as of a thread, use its first message's time as your reference time.",
    columns: ["Task", "First message", "Decision"],
    rows: threads.map(({ result, context: { signed } }) => ({
      key: resultKey(result.id),
      tone: toneOf(result),
      cells: [result.subject, guessedTime(signed[0]?.receipt.timestamp ?? 0) ?? "unknown", outcomeOf(result)],
    })),
  };
}
