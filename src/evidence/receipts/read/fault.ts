import { textOf } from "../../../json/compare.ts";
import type { JsonNode } from "../../../json/node.ts";

/** What is wrong with one record. */
export interface Fault {
  /** Completes a sentence whose subject is the record. */
  clause: string;
  member?: string;
  recorded?: string;
  recomputed?: string;
}

/** No fault if the record's member equals the expected string, and otherwise one. */
export function unlessStated(record: JsonNode, member: string, expected: string, clause: string): Fault[] {
  const stated = record.member(member);
  if (stated?.string === expected) return [];
  return [{ clause, member, recorded: stated ? textOf(stated) : "(absent)", recomputed: expected }];
}
