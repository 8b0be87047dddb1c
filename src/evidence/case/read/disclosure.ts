// A partial disclosure: chosen events and links, each with its proof of inclusion, and nothing else.
import * as v from "valibot";
import { holdsSecret } from "../../../a2a/secrets.ts";
import { InputError } from "../../../base/input-error.ts";
import { quote } from "../../../base/text.ts";
import { isDigest } from "../../../crypto/digest.ts";
import type { JsonNode } from "../../../json/node.ts";
import { requireFormat, validate } from "../../../json/schema.ts";
import { type JsonValue, objectOf, writeJson } from "../../../json/write.ts";
import { edgeHashesHold } from "../verify/hashes.ts";
import type { VerifiedCase } from "../verify/verify.ts";
import { UNCOMMITTED_EVENT_FIELDS } from "./commitments.ts";
import { eventAt, linkAt } from "./elements.ts";
import { type ProofStep, proofOf } from "./merkle.ts";
import { hashHolds } from "./model.ts";

const DISCLOSURE_FORMAT = "caseverify-disclosure/1";

const digest = v.pipe(v.string(), v.check(isDigest, "should be 64 lower-case hex digits"));
const proof = v.pipe(
  v.array(v.object({ position: v.picklist(["left", "right"]), hash: digest })),
  v.maxLength(64, "should have at most 64 steps"),
);

// What an entry discloses is not checked here: one that holds no leaf is a finding, and no input error.
const disclosureSchema = v.object({
  case_id: v.string(),
  case_merkle_root: digest,
  events: v.array(v.object({ proof })),
  links: v.array(v.object({ proof })),
});

export interface DisclosedEntry {
  kind: "event" | "link";
  node: JsonNode;
  path: string;
  proof: ProofStep[];
}

export interface Disclosure {
  inputs: [string];
  /** The case that it says it is from, under the name by which a bundle is paired with its root. */
  majorityCaseId: string;
  statedRoot: string;
  entries: DisclosedEntry[];
}

export function readDisclosure(document: JsonNode, input: string): Disclosure {
  requireFormat(document, DISCLOSURE_FORMAT);
  const file = validate(disclosureSchema, document, "disclosure");
  const entries = (["event", "link"] as const).flatMap((kind) =>
    (document.get(`${kind}s`)?.items() ?? []).map((node, index) => ({
      kind,
      node,
      path: `/${kind}s/${index}`,
      proof: file[`${kind}s`][index]?.proof ?? [],
    })),
  );
  if (entries.length === 0) throw new InputError("The disclosure holds nothing at /events or /links.");
  return { inputs: [input], majorityCaseId: file.case_id, statedRoot: file.case_merkle_root, entries };
}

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
