import { hexToBytes } from "@noble/hashes/utils.js";
import { toUtf8 } from "../../../../base/text.ts";
import { verifiesEd25519 } from "../../../../crypto/ed25519.ts";
import type { LocatedJson } from "../located-json.ts";
import { asciiHash, bytesIn, countIn, digestIn, type Hashed } from "./hashing.ts";
import type { LogState } from "./log-proofs.ts";

/** What a checkpoint's signature covers. */
export const CHECKPOINT_BODY: readonly string[] = [
  "v",
  "kind",
  "log_id",
  "mmr_size",
  "root",
  "prev_size",
  "prev_root",
  "key_id",
  "timestamp",
];

export interface Checkpoint extends LogState {
  located: LocatedJson;
  logId: string | undefined;
  key: string | undefined;
  body: Hashed | undefined;
  /** Undefined if the key that it names signed it. Otherwise, what is wrong. */
  fault: string | undefined;
}

export function readCheckpoint(located: LocatedJson): Checkpoint {
  const { node } = located;
  const read = {
    located,
    logId: located.text("log_id"),
    key: digestIn(node.get("key_id")),
    size: countIn(node.get("mmr_size")),
    root: digestIn(node.get("root")),
    body: asciiHash(Object.fromEntries(CHECKPOINT_BODY.map((name) => [name, node.member(name)?.toPlain()]))),
  };
  return { ...read, fault: faultOf(read) };
}

function faultOf({ located, logId, key, size, root, body }: Omit<Checkpoint, "fault">): string | undefined {
  if (!body || !key || !root || logId === undefined || size === undefined)
    return "lacks a member, or has a malformed one";
  if (countIn(located.node.get("v")) !== 1 || located.text("kind") !== "mmr_checkpoint")
    return "is of another version or kind";
  const signature = bytesIn(located.node.get("signature"), 64);
  // What is signed is the digest's 64 characters, and not its 32 bytes.
  return signature && verifiesEd25519(signature, toUtf8(body.digest), hexToBytes(key))
    ? undefined
    : "has a signature that does not verify under the key that it names";
}
