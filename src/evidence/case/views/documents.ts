// The files of a case: the documents that its events commit to, and the files embedded in its Artifacts.

import { field, readPart } from "../../../a2a/objects.ts";
import { attempt } from "../../../base/attempt.ts";
import { memoize, uniqueBy } from "../../../base/collections.ts";
import { digestIn } from "../../../core/checks/documents.ts";
import type { Context } from "../../../core/context.ts";
import type { CheckedDocument } from "../../../core/facts.ts";
import type { Exchange } from "../../../core/format/bundle.ts";
import type { CaseEvent } from "../../../core/format/model.ts";
import { fromForgivingBase64 } from "../../../crypto/base64.ts";
import { WITHHELD } from "../../../report/audience.ts";
import type { Tone } from "../../../report/outcome.ts";
import type { InputRecord, NamedDocument } from "../../../report/report.ts";
import type { Coverage } from "../../../views/inspection.ts";
import { eventAt } from "../elements.ts";
import type { VerifiedCase } from "../result.ts";
import { isWithheld } from "../wording/sentences.ts";
import { exchangeProtection, whyUncovered } from "./coverage.ts";
import { typeNameOf } from "./type-names.ts";

interface OfEvent {
  name: string;
  event: { key: string; id: string; title: string };
  coverage: Coverage;
}

/** `coverage` is that of the stated digest: a match means little unless the root covers it. */
export interface DocumentRow extends OfEvent {
  status: NamedDocument["status"];
  outcome: string;
  tone: Tone;
  /** Undefined when none is stated, or it is withheld. */
  sha256: string | undefined;
  file: InputRecord | undefined;
}

export interface EmbeddedFile extends OfEvent {
  mediaType: string | undefined;
  /** Undefined when the content is not base64. */
  read: () => Uint8Array | undefined;
}

const OUTCOMES: Record<NamedDocument["status"], { outcome: string; tone: Tone; rank: number }> = {
  differs: { outcome: "differs", tone: "bad", rank: 0 },
  absent: { outcome: "not supplied", tone: "open", rank: 1 },
  matched: { outcome: "matched", tone: "good", rank: 2 },
};

/** Those that need attention come first. */
export function documentRows(verified: VerifiedCase): DocumentRow[] {
  return verified.documents
    .toSorted((a, b) => OUTCOMES[a.status].rank - OUTCOMES[b.status].rank)
    .map((document) => documentRow(verified, document));
}

export function documentRow({ context, privacy }: VerifiedCase, document: CheckedDocument): DocumentRow {
  const { name, status, file } = document;
  const event = eventAt(context.model, document.node) as CaseEvent;
  const [sha256, isShown] = [digestIn(document), !isWithheld(document, privacy)];
  return {
    name: isShown ? privacy.mask(name) : WITHHELD,
    event: describe(context, event),
    coverage: whyUncovered(context, event) ? "none" : "root",
    status,
    outcome: sha256 === undefined ? "no digest stated" : OUTCOMES[status].outcome,
    tone: OUTCOMES[status].tone,
    sha256: isShown ? sha256 : undefined,
    file: isShown && file ? { ...file, name: privacy.mask(file.name) } : undefined,
  };
}

/** Events with one id have the same exchanges, so their files are listed once, with the first of them. */
export const embeddedFiles: (verified: VerifiedCase) => EmbeddedFile[] = memoize(({ context }) =>
  uniqueBy(context.model.events, ({ id }) => id).flatMap((event) =>
    event.exchanges.flatMap((exchange) => embeddedIn(exchange, event, context)),
  ),
);

function embeddedIn(exchange: Exchange, event: CaseEvent, context: Context): EmbeddedFile[] {
  const artifacts = field(exchange.node.get("a2a_task_response"), "artifacts")?.items() ?? [];
  return artifacts.flatMap((artifact, position) =>
    (field(artifact, "parts")?.items() ?? []).flatMap((node, index) => {
      const part = readPart(node, false);
      if (part.kind !== "file" || !part.bytes) return [];
      const path = ["a2a_task_response", "artifacts", position, "parts", index];
      return {
        name: part.name ?? `file-${position + 1}-${index + 1}`,
        event: describe(context, event),
        coverage: exchangeProtection(context, event, exchange).at(path),
        mediaType: part.mediaType,
        read: () => decoded(part.bytes?.string),
      };
    }),
  );
}

/** Proto JSON allows both base64 alphabets, with or without padding. */
function decoded(text: string | undefined): Uint8Array | undefined {
  if (text === undefined) return undefined;
  return attempt(() => fromForgivingBase64(text.replaceAll("-", "+").replaceAll("_", "/")));
}

function describe(context: Context, { key, id, type }: CaseEvent): OfEvent["event"] {
  return { key, id, title: typeNameOf(context, type) };
}
