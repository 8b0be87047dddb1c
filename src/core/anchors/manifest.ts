import * as v from "valibot";
import { InputError } from "../../base/input-error.ts";
import { textOf } from "../../json/compare.ts";
import type { JsonNode } from "../../json/node.ts";
import { requireFormat, validate } from "../../json/schema.ts";
import { absentOr, digestField } from "./fields.ts";
import type { RootRecord } from "./root.ts";

export const MANIFEST_FORMAT = "caseverify-manifest/1";

export const manifestSchema = v.object({
  format: v.nullish(v.literal(MANIFEST_FORMAT)),
  case_id: v.string(),
  case_merkle_root: digestField,
  profile_id: absentOr(v.string()),
  profile_sha256: absentOr(digestField),
  extends: absentOr(v.array(digestField)),
  envelope_hashes: v.nullish(v.record(v.string(), v.unknown())),
});

export function readManifest(document: JsonNode, source: string): RootRecord {
  requireFormat(document, MANIFEST_FORMAT);
  const manifest = validate(manifestSchema, document, "manifest");
  return {
    root: manifest.case_merkle_root,
    caseId: manifest.case_id,
    profileId: manifest.profile_id,
    profileSha256: manifest.profile_sha256,
    envelopeHashes: readEnvelopeHashes(document.get("envelope_hashes")),
    extends: manifest.extends,
    source,
  };
}

/** Read by hand, because the schema library drops keys such as `constructor`, which is a valid event id. */
function readEnvelopeHashes(hashes: JsonNode | undefined): Map<string, string> | undefined {
  if (!hashes) return undefined;
  if (hashes.type !== "object") {
    throw new InputError(`Not a valid manifest: /envelope_hashes (${hashes.place}) should be an object.`);
  }
  const stated = hashes.entries().filter(([, hash]) => hash.type !== "null");
  return new Map(stated.map(([eventId, hash]) => [eventId, textOf(hash)]));
}
