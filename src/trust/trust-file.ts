import * as v from "valibot";
import type { JsonNode } from "../json/node.ts";
import { requireFormat, validate } from "../json/schema.ts";
import { absentOr, digestField, timeField } from "./fields.ts";
import type { RootRecord } from "./root.ts";

const trustFileSchema = v.object({
  as_of: absentOr(timeField),
  roots: absentOr(
    v.array(
      v.object({
        case_id: v.string(),
        case_merkle_root: digestField,
        profile_id: absentOr(v.string()),
        profile_sha256: absentOr(digestField),
        source: absentOr(v.string()),
      }),
    ),
  ),
  keys: absentOr(v.array(v.unknown())),
});

export interface TrustFile {
  roots: RootRecord[];
  asOf: string | undefined;
  /** No check on a case bundle uses a key, so keys are counted and never kept. */
  keyCount: number;
}

export function readTrustFile(document: JsonNode, name: string): TrustFile {
  requireFormat(document, "caseverify-trust/1");
  const file = validate(trustFileSchema, document, "trust file");
  const roots = (file.roots ?? []).map(
    (entry): RootRecord => ({
      root: entry.case_merkle_root,
      caseId: entry.case_id,
      profileId: entry.profile_id,
      profileSha256: entry.profile_sha256,
      source: entry.source ? `${name} (${entry.source})` : name,
    }),
  );
  return { roots, asOf: file.as_of, keyCount: file.keys?.length ?? 0 };
}
