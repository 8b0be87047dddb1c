// The trust settings of A2A Task Evidence, as keys of our own trust file.

import { hexToBytes } from "@noble/hashes/utils.js";
import { InputError } from "../base/input-error.ts";
import { fromUtf8Lossy } from "../base/text.ts";
import type { KeyEntry } from "../core/anchors/keys.ts";
import { fromBase64 } from "../crypto/base64.ts";
import { isDigest } from "../crypto/digest.ts";
import { ed25519Jwk, jwkOfPem } from "../crypto/pem.ts";
import type { JsonNode } from "../json/node.ts";
import { type JsonPath, pointerTo } from "../json/pointer.ts";
import { TRUST_FORMAT, type TrustFile } from "./trust-file.ts";

const MEMBERS: readonly string[] = ["authorizedSigners", "logKeys", "tsPubkeysB64"];

export function isTaskTrustSettings(document: JsonNode): boolean {
  return MEMBERS.some((name) => document.member(name) !== undefined);
}

export function trustFileOfTaskSettings(document: JsonNode): TrustFile {
  if (document.type !== "object") refuse([], "should be an object");
  return {
    format: TRUST_FORMAT,
    keys: [
      ...listedKeys(document, "authorizedSigners", "task-producer"),
      ...listedKeys(document, "logKeys", "task-log"),
      ...serviceKeys(document),
    ],
  };
}

function refuse(path: JsonPath, fault: string): never {
  throw new InputError(
    `Not valid Task Evidence trust settings: ${pointerTo(path) || "the document"} ${fault}.`,
  );
}

function entriesOf(document: JsonNode, member: string): [string, JsonNode][] {
  const table = document.get(member);
  if (table && table.type !== "object") refuse([member], "should be an object");
  return table?.entries() ?? [];
}

function listedKeys(document: JsonNode, member: string, role: KeyEntry["role"]): KeyEntry[] {
  return entriesOf(document, member).flatMap(([name, list]) => {
    if (list.type !== "array") refuse([member, name], "should be a list of keys");
    // An empty list would look like no restriction, so the producer's key would be accepted for the log.
    if (role === "task-log" && list.items().length === 0)
      refuse([member, name], "should list at least one key");
    return list.items().map(({ string: key = "" }, index): KeyEntry => {
      if (!isDigest(key))
        refuse([member, name, index], "should be an Ed25519 key as 64 lower-case hex digits");
      return { name, jwk: ed25519Jwk(hexToBytes(key)), role, for: name };
    });
  });
}

function serviceKeys(document: JsonNode): KeyEntry[] {
  return entriesOf(document, "tsPubkeysB64").map(([url, encoded]): KeyEntry => {
    const jwk = jwkOfPem(fromUtf8Lossy(fromBase64(encoded.string ?? "")));
    if (!jwk)
      refuse(
        ["tsPubkeysB64", url],
        "should be the base64 of a PEM text with one Ed25519 or P-256 public key",
      );
    return { name: url, jwk, role: "registration-service", for: url };
  });
}
