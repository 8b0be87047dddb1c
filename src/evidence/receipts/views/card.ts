import { capitalize, quote, toUtf8 } from "../../../base/text.ts";
import { sha256Hex } from "../../../crypto/sha256.ts";
import type { Graph } from "../../../graph/graph.ts";
import { type FullCheck, findingsByCheck } from "../../../report/check.ts";
import { outcomeOf, STATUS_WORDS, toneOf } from "../../../report/outcome.ts";
import type { DetailView } from "../../../views/detail-view.ts";
import { detailsOf, type ResultDetails } from "../../../views/details.ts";
import { fieldsOf } from "../../../views/fields.ts";
import { type Inspection, plainNode, preimageOf } from "../../../views/inspection.ts";
import { type Marking, unmarkedEdge, unmarkedNode } from "../../../views/marking.ts";
import { CAPABILITY_CATALOGUE } from "../card-catalogue.ts";
import { cardResult, titleOf } from "../explain/card.ts";
import { threadResult } from "../explain/thread.ts";
import { isSignedPath, signedBody } from "../read/card.ts";
import { type CardContext, termsOf, verifyCapabilityCard } from "../verify/card.ts";
import { linkTo } from "../verify/keys.ts";
import type { VerifiedThread } from "../verify/verify.ts";
import { guessedTime } from "./timeline.ts";

/** `threads` are the open threads that name the card's key as their peer's. */
export function capabilityDetails(
  id: string,
  context: CardContext,
  threads: readonly VerifiedThread[],
): ResultDetails {
  const verified = verifyCapabilityCard(context);
  const { checks } = verified;
  const [result, findings] = [cardResult(id, context, verified), findingsByCheck(checks)];
  const trusted = checks.some((check) => check.id === "trust" && check.status === "PASS");
  const body = signedBody(context, result.notices.includes("early_numbers") ? "early" : "later");
  return detailsOf(CAPABILITY_CATALOGUE, { result, findings }, (marking) => ({
    graph: () => graphOf(checks, marking),
    inspect: (key) =>
      checks.some((check) => check.id === key) ? inspect(key, context, trusted, sha256Hex(body)) : undefined,
    preimage: () => preimageOf(toUtf8(body), context.node),
    detailViews: () => [termsTable(context), threadsTable(threads)],
  }));
}

function graphOf(checks: readonly FullCheck[], marking: Marking): Graph {
  const nodes = checks.map(({ id, status }) => ({
    ...unmarkedNode(id, titleOf(id), STATUS_WORDS[status], status === "NOT_CHECKED"),
    ...marking(id),
  }));
  return {
    nodes,
    edges: nodes.slice(1).map(({ key, ghost, mark }, index) => ({
      ...unmarkedEdge(linkTo(key), nodes[index]?.key as string, key, ghost),
      mark: mark === "failure" ? mark : "none",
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
  const fields = fieldsOf(node, (path) => (trusted && isSignedPath(path) ? "signature" : "none"));
  const sections = [{ id: "card", title: "Capability card", note, ...fields }];
  return {
    ...plainNode(key, titleOf(key), `${card.name}, key ${fingerprint ?? "unreadable"}`, sections),
    hashes: [{ id: "body", label: "Signed fields", recomputed: bodyHash }],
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
    rows: threads.map((thread) => {
      const result = threadResult(thread);
      const firstTime = guessedTime(thread.context.signed[0]?.receipt.timestamp ?? 0) ?? "unknown";
      return {
        resultId: result.id,
        tone: toneOf(result),
        cells: [result.subject, firstTime, outcomeOf(result)],
      };
    }),
  };
}
