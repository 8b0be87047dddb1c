import { isDefined, unique } from "../../../base/collections.ts";
import { quote, truncate } from "../../../base/text.ts";
import { keyName } from "../../../core/anchors/keys.ts";
import { outcomeOf, toneOf } from "../../../report/outcome.ts";
import type { Result } from "../../../report/report.ts";
import type { DetailRow, DetailView } from "../../../views/detail-view.ts";
import type { Context } from "../verify/context.ts";

/** The results of the open capability cards that hold the key with this fingerprint. */
export type CardsOf = (fingerprint: string) => readonly Result[];

export function partiesTable({ signed, pins }: Context, cardsOf: CardsOf): DetailView {
  const signers = unique(signed.map(({ receipt }) => receipt.signer).filter(isDefined));
  const peers = unique(signed.map(({ receipt }) => receipt.peer));
  const signerRow = (fingerprint: string): DetailRow => {
    const pin = pins.find((one) => one.fingerprint === fingerprint && !one.unusable);
    return {
      tone: pin ? "good" : "open",
      cells: ["Signer", fingerprint, pin ? `Pinned as ${quote(keyName(pin.key))}` : "Not pinned"],
    };
  };
  const peerRows = (fingerprint: string): DetailRow[] => {
    const shown = truncate(fingerprint, 80);
    const rows = cardsOf(fingerprint).map((card) => ({
      resultId: card.id,
      tone: toneOf(card),
      cells: ["Peer", shown, `Capability card of ${quote(card.subject)}: ${outcomeOf(card)}`],
    }));
    return rows.length > 0
      ? rows
      : [{ tone: "plain", cells: ["Peer", shown, "No capability card with this key is open"] }];
  };
  return {
    id: "parties",
    kind: "table",
    title: "Parties",
    note: "A card is tied to a thread by its key alone. That does not show which policies the card stated at the time.",
    columns: ["Party", "Key fingerprint", "Known as"],
    rows: [...signers.map(signerRow), ...peers.flatMap(peerRows)],
  };
}
