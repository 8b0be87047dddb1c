// CMS SignedData (RFC 5652) with one signer, who names its certificate under the signature (ESS, RFC 5035).

import { id_contentType, id_messageDigest, id_signedData, SignerInfo } from "@peculiar/asn1-cms";
import { ESSCertIDv2 } from "@peculiar/asn1-ess";
import { id_sha1, id_sha256 } from "@peculiar/asn1-rsa";
import { AsnParser, AsnProp } from "@peculiar/asn1-schema";
import { AlgorithmIdentifier } from "@peculiar/asn1-x509";
import { type AsnType, ObjectIdentifier, OctetString } from "asn1js";
import { attempt } from "../base/attempt.ts";
import { type Bytes, bytesOf, childrenOf, derTree, taggedField } from "./asn1.ts";
import { type CertificateDetails, nameKey } from "./certificate.ts";
import type { CertificateStore } from "./certificate-store.ts";
import { HASH_NAMES, type HashName, hashHex, hexOf } from "./hash-algorithms.ts";
import { schemeOf, verifiesUnder } from "./x509-signature.ts";

export interface SignedData {
  contentType: string;
  content: Bytes;
  certificates: Bytes[];
  signerInfo: SignerInfo;
  /** The bytes that the signature is over. */
  signedAttributes: Bytes | undefined;
}

export type SignerFault =
  | "sha-1"
  | "unsupported-algorithm"
  | "signed-attributes"
  | "certificate-reference"
  | "no-certificate"
  | "signature";

/** The search for a chain may try each of them against each other. */
const MOST_CERTIFICATES = 32;
const SET_TAG = 0x31;

const oidOf = (node: AsnType | undefined): string | undefined =>
  node instanceof ObjectIdentifier ? node.getValue() : undefined;

const only = <T>(items: readonly T[]): T | undefined => (items.length === 1 ? items[0] : undefined);

/**
 * Throws unless `contentInfo` holds signed content. The library's own SignedData drops the bytes that are hashed
 * and signed, and fails on revocation lists and old attribute certificates, so its fields are picked out here.
 */
export function readSignedData(contentInfo: AsnType | undefined): SignedData {
  const [type, wrapped] = childrenOf(contentInfo);
  const fields = childrenOf(only(childrenOf(wrapped)));
  const [contentType, wrappedContent] = childrenOf(fields[2]);
  const content = only(childrenOf(wrappedContent));
  const signer = only(childrenOf(fields.at(-1)));
  const set = taggedField(fields, 0);
  const certificates = set ? childrenOf(set).map(bytesOf) : [];
  if (oidOf(type) !== id_signedData || !(content instanceof OctetString) || !signer)
    throw new Error("This is not content with one signer.");
  if (certificates.length > MOST_CERTIFICATES) throw new Error("There are too many certificates.");
  // Past the signer's id, which may have the same tag.
  const attributes = taggedField(childrenOf(signer).slice(3), 0);
  return {
    contentType: oidOf(contentType) ?? "",
    content: new Uint8Array(content.getValue()),
    certificates,
    signerInfo: AsnParser.fromASN(signer, SignerInfo),
    signedAttributes: attributes && bytesOf(attributes).fill(SET_TAG, 0, 1),
  };
}

/** The certificate whose key signed the content, among `offered` and the trusted ones. */
export async function signerOf(
  message: SignedData,
  offered: readonly CertificateDetails[],
  { trusted }: CertificateStore,
): Promise<CertificateDetails | SignerFault> {
  const { signerInfo, signedAttributes: data } = message;
  const digest = HASH_NAMES.get(signerInfo.digestAlgorithm.algorithm);
  const scheme = schemeOf(signerInfo.signatureAlgorithm, digest);
  if (digest === "SHA-1" || scheme?.hash === "SHA-1") return "sha-1";
  if (!digest || !scheme) return "unsupported-algorithm";
  const attributes = data && attempt(() => readAttributes(data));
  if (!attributes || !bindContent(attributes, message, digest)) return "signed-attributes";
  const references = attempt(() => referencesIn(attributes)) ?? [];
  if (references.length === 0) return "certificate-reference";
  const signer = [...offered, ...trusted].find((certificate) =>
    references.every((fits) => fits(certificate)),
  );
  // A trusted certificate that only shares the signer's id is another authority's, and no fault of this message.
  if (!signer)
    return offered.some((other) => hasId(other, signerInfo)) ? "certificate-reference" : "no-certificate";
  if (!hasId(signer, signerInfo)) return "certificate-reference";
  if (!signer.key) return "unsupported-algorithm";
  const signature = new Uint8Array(signerInfo.signature.buffer);
  return (await verifiesUnder(signer.key, { scheme, data, signature })) ? signer : "signature";
}

/** Gives an attribute's value, and throws if it has several. */
type Attributes = (type: string) => AsnType | undefined;

function readAttributes(signed: Bytes): Attributes {
  const all = childrenOf(derTree(signed)).map(childrenOf);
  return (wanted) => {
    const values = all.flatMap(([type, set]) => (oidOf(type) === wanted ? childrenOf(set) : []));
    if (values.length > 1) throw new Error("A signed attribute has several values.");
    return values[0];
  };
}

function bindContent(attribute: Attributes, { contentType, content }: SignedData, digest: HashName): boolean {
  const [type, stated] = attempt(() => [attribute(id_contentType), attribute(id_messageDigest)]) ?? [];
  return (
    oidOf(type) === contentType &&
    stated instanceof OctetString &&
    hexOf(stated.getValue()) === hashHex(digest, content)
  );
}

/** The attribute of each version of ESS, and the hash that it uses unless it names one. */
const ESS_VERSIONS = [
  ["1.2.840.113549.1.9.16.2.12", id_sha1],
  ["1.2.840.113549.1.9.16.2.47", id_sha256],
] as const;

/** The library's class wrongly demands the algorithm. With that optional, it reads both versions. */
class CertificateId extends ESSCertIDv2 {}
AsnProp({ type: AlgorithmIdentifier, optional: true })(CertificateId.prototype, "hashAlgorithm");

/** A test for each version that is present. Only a list's first entry is the signer: the rest are hints. */
function referencesIn(attribute: Attributes): ((certificate: CertificateDetails) => boolean)[] {
  return ESS_VERSIONS.flatMap(([type, usualHash]) => {
    const value = attribute(type);
    if (!value) return [];
    const first = childrenOf(childrenOf(value)[0])[0] as AsnType;
    const { hashAlgorithm, certHash, issuerSerial } = AsnParser.fromASN(first, CertificateId);
    const hash = HASH_NAMES.get(hashAlgorithm?.algorithm ?? usualHash);
    if (!hash) throw new Error("The reference uses an unknown hash.");
    const issuers = Array.from(
      issuerSerial?.issuer ?? [],
      ({ directoryName }) => directoryName && nameKey(directoryName),
    );
    // The library declares bytes here, but gives a number or its decimal digits.
    const number = issuerSerial && BigInt(issuerSerial.serialNumber as unknown as string | number);
    return ({ der, issuer, serial }: CertificateDetails) =>
      (number === undefined ||
        (issuers.includes(issuer) && BigInt.asIntN(serial.length * 4, BigInt(`0x${serial}`)) === number)) &&
      hashHex(hash, der) === hexOf(certHash.buffer);
  });
}

function hasId({ issuer, serial, keyId }: CertificateDetails, { sid }: SignerInfo): boolean {
  const { issuerAndSerialNumber: named, subjectKeyIdentifier } = sid;
  if (named) return serial === hexOf(named.serialNumber) && issuer === nameKey(named.issuer);
  return subjectKeyIdentifier !== undefined && keyId === hexOf(subjectKeyIdentifier.buffer);
}
