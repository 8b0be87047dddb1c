// The members in which two honest copies of one event may differ.
import { RUNTIME_IDS } from "../../../core/format/remarks.ts";
import type { FieldNames } from "../../../core/rules/profile/profile.ts";
import { textOf } from "../../../json/compare.ts";
import type { JsonNode } from "../../../json/node.ts";

/** The members that assembly and sealing may add to an event. */
export function addableMembers(names: FieldNames): string[] {
  return [
    names.sequence,
    "payload_sha256",
    "envelope_commitment",
    "profile_commitment",
    "salt",
    "extends_root",
    ...RUNTIME_IDS.map(({ field }) => field),
  ];
}

/** Who answered a call. Only that end's recorder knows the organization, and the other may never have seen the card. */
export const ACTOR_MEMBERS: readonly string[] = ["actor", "actor_type", "actor_role", "organization"];

/** Their order means nothing, and an absent list is an empty one. */
export function sameLinks(one: JsonNode, other: JsonNode, names: FieldNames): boolean {
  const linksOf = (event: JsonNode): string =>
    JSON.stringify(event.get(names.predecessor_event_ids)?.items().map(textOf).sort() ?? []);
  return linksOf(one) === linksOf(other);
}
