// A partial disclosure: chosen events and links, each with its proof of inclusion, and nothing else.
import * as v from "valibot";
import { InputError } from "../../../base/input-error.ts";
import type { ProofStep } from "../../../core/format/merkle.ts";
import { isDigest } from "../../../crypto/digest.ts";
import type { JsonNode } from "../../../json/node.ts";
import { requireFormat, validate } from "../../../json/schema.ts";

export const DISCLOSURE_FORMAT = "caseverify-disclosure/1";
/** An event may carry its exchange, which a reader of version 1 would reject. */
export const WITH_EXCHANGES = "caseverify-disclosure/2";

const digest = v.pipe(v.string(), v.check(isDigest, "should be 64 lower-case hex digits"));
const proof = v.pipe(
  v.array(v.object({ position: v.picklist(["left", "right"]), hash: digest })),
  v.maxLength(64, "should have at most 64 steps"),
);

// Only the proofs are validated here. An entry with malformed content is reported by the verifier, as NOT_A_LEAF.
const disclosureSchema = v.object({
  case_id: v.string(),
  case_merkle_root: digest,
  events: v.array(v.object({ proof })),
  links: v.array(v.object({ proof })),
});

export interface DisclosedEntry {
  kind: "event" | "link";
  node: JsonNode;
  /** It is also its key in the graph. */
  path: string;
  proof: ProofStep[];
}

export interface Disclosure {
  inputs: [string];
  /** The case id that the file states. It is named as in `Bundle`, so that both are paired with roots alike. */
  majorityCaseId: string;
  statedRoot: string;
  entries: DisclosedEntry[];
}

export function readDisclosure(document: JsonNode, input: string): Disclosure {
  if (!document.get("format")?.is(DISCLOSURE_FORMAT)) requireFormat(document, WITH_EXCHANGES);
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
