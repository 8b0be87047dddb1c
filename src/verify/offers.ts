// Trust that arrived among the evidence. It stays unused until the reviewer adopts it.

import { groupBy, lazy } from "../base/collections.ts";
import { count } from "../base/text.ts";
import { anchors, type RootRecord } from "../core/anchors/root.ts";
import type { Diagnostics } from "../report/diagnostics.ts";
import type { Origin, TrustRecord } from "../report/report.ts";
import type { Trust } from "../trust/resolve.ts";
import { restoreTrust, type SavedTrust } from "../trust/saved.ts";
import { describeTrust, mergeTrust, recordsOf, type StatedTrust } from "../trust/stated.ts";
import type { Evidence } from "./admit-evidence.ts";

export interface Offer {
  id: string;
  inputs: string[];
  description: string;
  /** Whether adopting it needs the reviewer's word on where it came from. */
  asksOrigin: boolean;
  fromSavedReview: boolean;
  adoptedAs?: Origin;
  /** All that it gives is trusted already, so nobody needs to be asked. */
  addsNothing?: boolean;
}

export interface OfferedTrust {
  offer: Offer;
  stated: StatedTrust;
}

/** One offer for the roots and keys of each delivery, so that 800 manifests take one click, and one for each profile or rulebook. */
export function offersIn(evidence: Evidence, diagnostics: Diagnostics): OfferedTrust[] {
  const groups = groupBy(
    evidence.trust,
    ({ batch, stated }) => `${batch}:${(stated.profiles ?? stated.rulebooks)?.[0]?.digest ?? "roots"}`,
  );
  const offers = [...groups].map(([id, files]) =>
    offered(
      id,
      files.map(({ record }) => record.name),
      mergeTrust(files.map(({ stated }) => stated)),
      false,
    ),
  );
  for (const { id, source, trust } of savedTrustIn(evidence)) {
    try {
      const stated = restoreTrust(trust, source);
      if (describeTrust(stated) !== "") offers.push(offered(id, [source], stated, true));
    } catch (error) {
      diagnostics.record(source, error);
    }
  }
  return offers;
}

/** The offers as they stand under `trust`. A continued review brings back the files that were adopted before it was saved. */
export function standingOffers(
  all: readonly OfferedTrust[],
  adopted: Readonly<Record<string, Origin>>,
  trust: Trust,
  diagnostics: Diagnostics,
): Offer[] {
  const inUse = lazy(
    () => new Set([...trust.roots.filter(anchors).flatMap(rootKeys), ...trust.records.map(recordKey)]),
  );
  const offers = all.map(({ offer, stated: { roots = [], badRows = [], ...others } }) => ({
    ...offer,
    adoptedAs: adopted[offer.id],
    addsNothing:
      !offer.fromSavedReview &&
      badRows.length === 0 &&
      [...roots.flatMap(rootKeys), ...recordsOf(others).map(recordKey)].every((key) => inUse().has(key)),
  }));
  for (const { inputs, description, adoptedAs, addsNothing, fromSavedReview } of offers) {
    if (adoptedAs || addsNothing) continue;
    const others = inputs.length > 1 ? `With ${count(inputs.length - 1, "other file")}, it` : "It";
    diagnostics.note(
      inputs[0] ?? "",
      "offered",
      `It came with the evidence, so it was not used. ${others} gives ${description}.${fromSavedReview ? " To replay the review with that, give it with --trust." : ""}`,
    );
  }
  return offers;
}

/** What else a manifest says of a case, the trusted root of that case covers or the reviewer can choose. */
function rootKeys({ root, caseId, columns = [] }: RootRecord): string[] {
  return [[], columns].map((cells) => JSON.stringify([root, caseId, cells]));
}

function recordKey({ kind, value }: TrustRecord): string {
  return `${kind} ${value}`;
}

export interface TrustInReview {
  /** That of its offer. */
  id: string;
  source: string;
  trust: SavedTrust;
}

export function offerIdOf(reviewFileId: string): string {
  return `review:${reviewFileId}`;
}

/** What each open review used, and then what was still on offer when it was saved. */
export function savedTrustIn({ reviews }: Evidence): TrustInReview[] {
  return [...reviews].flatMap(([{ id, name }, { trust, unadopted }]) => [
    { id: offerIdOf(id), source: name, trust },
    ...unadopted.trust.map((earlier, index) => ({
      id: `${offerIdOf(id)}/${index}`,
      source: `${name}/${earlier.source}`,
      trust: earlier.trust,
    })),
  ]);
}

function offered(id: string, inputs: string[], stated: StatedTrust, fromSavedReview: boolean): OfferedTrust {
  const description = describeTrust(stated) || "trust settings";
  const asksOrigin = fromSavedReview || !(stated.profiles || stated.rulebooks);
  return { stated, offer: { id, inputs, description, fromSavedReview, asksOrigin } };
}
