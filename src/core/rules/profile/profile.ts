// A profile says which events a case needs, and which must be linked to which.
import { InputError } from "../../../base/input-error.ts";
import { listOf, quote } from "../../../base/text.ts";
import type { JsonNode } from "../../../json/node.ts";

/** A producer's own names for the four structural fields of an event. */
export type FieldNames = Record<"event_id" | "event_type" | "sequence" | "predecessor_event_ids", string>;

export interface NodeType {
  type: string;
  label: string;
  missingCode: string;
  min: number;
  max: number | undefined;
  /** An event of this type must have an A2A exchange. */
  envelope: boolean;
  /** An event of this type must have a receipt. */
  receipt: boolean;
}

export interface RequiredEdge {
  from: string;
  to: string;
}

export interface Profile {
  id: string;
  version: string;
  title: string;
  /** The SHA-256 of the profile as written, with no defaults filled in. */
  digest: string;
  document: JsonNode;
  /** The file that it came from, or "built in". */
  source: string;
  claimType: string;
  types: ReadonlyMap<string, NodeType>;
  edges: readonly RequiredEdge[];
  names: FieldNames;
  /** An event of a type that it does not list may stand beside the claim. */
  allowsAside: boolean;
}

/** A type that the profile does not know is quoted, so that it cannot pass for one that it does. */
export function labelOf(profile: Profile, type: string): string {
  return profile.types.get(type)?.label ?? `${quote(type)} event`;
}

/** The profiles that the reviewer trusts, and the ones that they chose or prefer, if any. */
export interface TrustedProfiles {
  available: readonly Profile[];
  /** For every case. */
  chosen: Profile | undefined;
  /** For the cases that name no other. */
  preferred?: Profile;
}

/** `name` is the profile's id or its digest. */
export function findProfile(available: readonly Profile[], name: string): Profile {
  const [found, another] = available.filter(({ id, digest }) => id === name || digest === name);
  if (another)
    throw new InputError(
      `Several loaded profiles have the id ${quote(name)}. Name the file or digest instead.`,
    );
  if (found) return found;
  throw new InputError(
    `There is no profile ${quote(name)}. At hand are ${listOf(
      available.map(({ id }) => id),
      8,
    )}.`,
  );
}
