import { holdsSecret } from "../../../a2a/secrets.ts";
import { InputError } from "../../../base/input-error.ts";
import { quote } from "../../../base/text.ts";
import { edgeHashesHold } from "../../../core/checks/hashes.ts";
import { UNCOMMITTED_EVENT_FIELDS } from "../../../core/format/commitments.ts";
import { proofOf } from "../../../core/format/merkle.ts";
import { hashHolds } from "../../../core/format/model.ts";
import { type JsonValue, objectOf, writeJson } from "../../../json/write.ts";
import { eventAt, linkAt } from "../elements.ts";
import type { VerifiedCase } from "../result.ts";
import { DISCLOSURE_FORMAT } from "./read.ts";

/** `keys` are those of the events and links to reveal. */
export function writeDisclosure(
  { context: { model }, result }: VerifiedCase,
  keys: readonly string[],
): { bytes: Uint8Array<ArrayBuffer>; holdsCredentials: boolean } {
  const proofAt = (leaf: number): JsonValue => proofOf(model.tree, leaf).map((step) => objectOf({ ...step }));
  const events = keys.flatMap((key) => eventAt(model, key) ?? []).sort((a, b) => a.leafIndex - b.leafIndex);
  const links = keys.flatMap((key) => linkAt(model, key) ?? []);
  const unsound =
    events.find((event) => !hashHolds(event)) ??
    links.find(({ from, to }) => !from || !edgeHashesHold(to))?.to;
  if (unsound)
    throw new InputError(
      `The event ${quote(unsound.id)} or one of its links does not give its recorded hash, so no proof would hold for it.`,
    );
  const document = objectOf({
    format: DISCLOSURE_FORMAT,
    case_id: result.subject,
    case_merkle_root: model.tree.root,
    events: events.map(({ node, leafIndex }) =>
      objectOf({
        event: new Map(node.entries().filter(([name]) => !UNCOMMITTED_EVENT_FIELDS.has(name))),
        proof: proofAt(leafIndex),
      }),
    ),
    links: links.map(({ from, to, hash }) =>
      objectOf({
        predecessor_event_hash: from?.recordedHash ?? "",
        current_event_hash: to.recordedHash,
        proof: proofAt(model.tree.leaves.indexOf(hash, model.events.length)),
      }),
    ),
  });
  return { bytes: writeJson(document), holdsCredentials: events.some(({ node }) => holdsSecret(node)) };
}
