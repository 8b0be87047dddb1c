// The messages of RFC 3161. Reading a token proves nothing: core/anchors/time-stamps.ts judges it.

import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { id_sha256 } from "@peculiar/asn1-rsa";
import { AsnConvert, AsnParser, OctetString } from "@peculiar/asn1-schema";
import {
  id_ct_tstInfo,
  MessageImprint,
  PKIStatus,
  PKIStatusInfo,
  TimeStampReq,
  TSTInfo,
} from "@peculiar/asn1-tsp";
import { AlgorithmIdentifier } from "@peculiar/asn1-x509";
import { Sequence } from "asn1js";
import { attempt } from "../base/attempt.ts";
import { type Bytes, berTree, childrenOf, readDer } from "./asn1.ts";
import { readSignedData, type SignedData } from "./cms.ts";

export interface Token {
  message: SignedData;
  info: TSTInfo;
}

export interface Refusal {
  /** The authority's own words, if it gave any. */
  reason: string;
}

/** A token with its chain takes a few kilobytes. */
export const MOST_TOKEN_BYTES: number = 1024 * 1024;

const LENGTH = "(?:[0-7].|80|81.{2}|82.{4}|83.{6})";
/** A status from 0 to 5: alone, or before the bits or the text of a failure. */
const RESPONSE_START = new RegExp(`^30${LENGTH}30(?:0302010[0-5]|${LENGTH}02010[0-5](?:03|30${LENGTH}0c))`);
/** The identifier of TSTInfo, which a token names near its start. */
const TOKEN_START = /^30(?:..)*060b2a864886f70d0109100104/;

/** By its first bytes, so also true of a response that is refused, cut short or damaged further on. */
export function looksLikeTimeStamp(bytes: Uint8Array): boolean {
  const start = bytesToHex(bytes.subarray(0, 160));
  return RESPONSE_START.test(start) || TOKEN_START.test(start);
}

/** Reads a response or a bare token. Undefined for anything else. */
export function readToken(bytes: Uint8Array): Token | Refusal | undefined {
  if (bytes.length > MOST_TOKEN_BYTES) return undefined;
  return attempt(() => {
    const whole = berTree(bytes);
    const [first, second] = childrenOf(whole);
    const answer = first instanceof Sequence ? AsnParser.fromASN(first, PKIStatusInfo) : undefined;
    if (answer && answer.status !== PKIStatus.granted && answer.status !== PKIStatus.grantedWithMods)
      return { reason: Array.from(answer.statusString ?? []).join(" ") };
    const message = readSignedData(answer ? second : whole);
    if (message.contentType !== id_ct_tstInfo) return undefined;
    const info = readDer(message.content, TSTInfo);
    const isUnderstood = info.version === 1 && !info.extensions?.some(({ critical }) => critical);
    return isUnderstood ? { message, info } : undefined;
  });
}

/** Asks for a token over a SHA-256 digest, with the authority's certificate in it. The answer must repeat `nonce`. */
export function newRequest(digest: string): { request: Bytes; nonce: string } {
  // The first byte makes it a positive number with one encoding.
  const nonce = Uint8Array.of(1, ...crypto.getRandomValues(new Uint8Array(15)));
  const messageImprint = new MessageImprint({
    hashAlgorithm: new AlgorithmIdentifier({ algorithm: id_sha256, parameters: null }),
    hashedMessage: new OctetString(hexToBytes(digest)),
  });
  const request = AsnConvert.serialize(
    new TimeStampReq({ messageImprint, nonce: nonce.buffer, certReq: true }),
  );
  return { request: new Uint8Array(request), nonce: bytesToHex(nonce) };
}
