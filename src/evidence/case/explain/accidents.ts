// Tells an accident from an edit, where that can be proved: a repair that restores the recorded
// hash. The decision stays as it is, because the file in hand is still not the one that was sealed.

import { memoize, unique } from "../../../base/collections.ts";
import type { Job } from "../../../base/job.ts";
import { fromUtf8 } from "../../../base/text.ts";
import type { Context } from "../../../core/context.ts";
import { envelopePreimage, eventPreimage } from "../../../core/format/commitments.ts";
import { readExchange } from "../../../core/format/exchange.ts";
import { type CaseEvent, type CaseModel, soleExchange } from "../../../core/format/model.ts";
import { payloadCandidates } from "../../../core/format/payload.ts";
import { isDigest } from "../../../crypto/digest.ts";
import { sha256Hex } from "../../../crypto/sha256.ts";
import { asciiVariant, canonicalText } from "../../../json/canonical.ts";
import { eventAt } from "../elements.ts";
import type { Explained } from "../wording/findings.ts";
import { repairsOf } from "./repairs.ts";

// These limits count work and not time, so every machine gives the same answer.
const FINDINGS_TRIED = 40;
const CHARACTERS_PER_TEXT = 1_000_000;
const RECEIPTS_TRIED = 8;

type Suspects = (event: CaseEvent, model: CaseModel) => string[];

const receiptTexts: Suspects = (_: CaseEvent, { bundle }: CaseModel): string[] =>
  bundle.receipts.slice(0, RECEIPTS_TRIED).map(({ node }) => canonicalText(node));

/** By code, the canonical texts that should have given the finding's recorded hash. */
const SUSPECTS: ReadonlyMap<string, Suspects> = new Map<string, Suspects>([
  ["EVENT_COMMITMENT_MISMATCH", (event: CaseEvent): string[] => [fromUtf8(eventPreimage(event.node))]],
  ["A2A_ENVELOPE_MISMATCH", envelopeTexts],
  ["PAYLOAD_MISMATCH", payloadTexts],
  ["RECEIPT_MISMATCH", receiptTexts],
  ["MISSING_RECEIPT", receiptTexts],
]);

const triedOn: (model: CaseModel) => Map<string, string | undefined> = memoize(() => new Map());

/** Sets `accident` on the findings that a repair explains. */
export function* noteAccidents({ model }: Context, findings: readonly Explained[]): Job<void> {
  const candidates = findings
    .filter(({ code, recorded }) => SUSPECTS.has(code) && isDigest(recorded ?? ""))
    .slice(0, FINDINGS_TRIED);
  const tried = triedOn(model);
  for (const [done, finding] of candidates.entries()) {
    yield { stage: "Looking for accidents", done, total: candidates.length };
    const { code, recorded = "", nodes } = finding;
    const [key = ""] = nodes;
    const attempt = `${code} ${recorded} ${key}`;
    if (!tried.has(attempt)) {
      const event = eventAt(model, key);
      tried.set(attempt, event && findRepair(SUSPECTS.get(code)?.(event, model) ?? [], recorded));
    }
    const accident = tried.get(attempt);
    if (accident) finding.accident = accident;
  }
}

function findRepair(texts: readonly string[], recorded: string): string | undefined {
  for (const text of texts.filter(({ length }) => length <= CHARACTERS_PER_TEXT)) {
    let budget = CHARACTERS_PER_TEXT;
    for (const repair of repairsOf(text)) {
      // A payload's digest may be over either variant.
      const variants = unique([repair.text, asciiVariant(repair.text)]);
      if (variants.some((variant) => sha256Hex(variant) === recorded)) return repair.describe();
      budget -= text.length;
      if (budget < 0) break;
    }
  }
  return undefined;
}

function envelopeTexts(event: CaseEvent): string[] {
  const exchange = soleExchange(event);
  return exchange ? [fromUtf8(envelopePreimage(exchange.node))] : [];
}

function payloadTexts(event: CaseEvent): string[] {
  const exchange = soleExchange(event);
  return [...payloadCandidates(event.node, exchange && readExchange(exchange.node)).values()].map(
    canonicalText,
  );
}
