import type { JsonNode } from "../../json/node.ts";

/** What an event's `provenance` field means. Only events that were written at sealing have one. */
export const PROVENANCE = {
  asserted_at_sealing: "Whoever sealed the case asserted this step then. Nothing recorded it at the time.",
  mapped_at_sealing: "The exchange was captured. Its type and its links were asserted at sealing.",
} as const;

export type Provenance = keyof typeof PROVENANCE;

export function provenanceOf(event: JsonNode): Provenance | undefined {
  return (Object.keys(PROVENANCE) as Provenance[]).find((value) => event.get("provenance")?.is(value));
}
