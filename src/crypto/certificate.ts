// X.509 certificates (RFC 5280): finding them in a file, and reading what a chain needs of each.

import * as x509 from "@peculiar/asn1-x509";
import { attempt } from "../base/attempt.ts";
import { InputError } from "../base/input-error.ts";
import { comparableText, fromLatin1 } from "../base/text.ts";
import { type Bytes, readDer } from "./asn1.ts";
import { fromForgivingBase64 } from "./base64.ts";
import { hexOf } from "./hash-algorithms.ts";
import { sha256Hex } from "./sha256.ts";
import { type PublicKey, publicKeyOf, type Signed, schemeOf } from "./x509-signature.ts";

export interface Certificate {
  der: Uint8Array;
  /** Its subject's common name and organization. Anybody can write any name into a certificate. */
  name: string;
  /** SHA-256 of `der`, in hex. */
  fingerprint: string;
}

export interface CertificateDetails extends Certificate {
  /** Both names are as `nameKey` gives them. */
  subject: string;
  issuer: string;
  serial: string;
  keyId: string | undefined;
  /** Milliseconds since 1970, both included. */
  notBefore: number;
  notAfter: number;
  /** Undefined if its type is not verified. So is `signed`. */
  key: PublicKey | undefined;
  signed: Signed | undefined;
  /** How many other issuers may stand between it and a signer. -1 if it may issue no certificate. */
  issuersBelow: number;
  maySign: boolean;
  /** Its extended key usage. Without one, its purposes are not limited. */
  purposes: { ids: string[]; critical: boolean } | undefined;
  /** It sets a condition that is not checked here, so it cannot be relied on. */
  hasUnknownCondition: boolean;
}

/** A list of all the web's roots is a twentieth of this. */
const MOST_FILE_BYTES = 4 * 1024 * 1024;
/** At the start of a line, which may have a byte order mark. A JSON string that quotes a certificate is none. */
const PEM_START = /^(\xef\xbb\xbf)?[ \t]*-----BEGIN CERTIFICATE-----/m;
const PEM_BLOCKS = /-----BEGIN CERTIFICATE-----(?:([^-]*)-----END CERTIFICATE-----)?/g;

/**
 * The certificates of a PEM or DER file. Undefined if it is neither.
 * @throws InputError if a PEM block is damaged, because the other blocks alone may not be what was meant.
 */
export function readCertificates(bytes: Uint8Array): Certificate[] | undefined {
  if (bytes.length > MOST_FILE_BYTES) return undefined;
  const single = bytes[0] === 0x30 && detailsOf(bytes);
  if (single) return [summaryOf(single)];
  const text = fromLatin1(bytes);
  if (!PEM_START.test(text)) return undefined;
  return Array.from(text.matchAll(PEM_BLOCKS), ({ 1: body = "", index }) => {
    const details = attempt(() => parse(fromForgivingBase64(body)));
    if (details) return summaryOf(details);
    const line = text.slice(0, index).split("\n").length;
    throw new InputError(`The certificate that begins on line ${line} is damaged or cut short.`);
  });
}

function summaryOf({ der, name, fingerprint }: Certificate): Certificate {
  return { der, name, fingerprint };
}

/** Undefined unless the bytes are exactly one certificate. */
export function detailsOf(der: Uint8Array): CertificateDetails | undefined {
  return attempt(() => parse(der));
}

/** These may be critical. Names and policies limit nothing here, since no name or policy is asked for. */
const UNDERSTOOD = [
  x509.id_ce_basicConstraints,
  x509.id_ce_keyUsage,
  x509.id_ce_extKeyUsage,
  x509.id_ce_subjectAltName,
  x509.id_ce_certificatePolicies,
];

function parse(bytes: Uint8Array): CertificateDetails {
  const der: Bytes = new Uint8Array(bytes);
  const { tbsCertificate: body, tbsCertificateRaw, signatureValue } = readDer(der, x509.Certificate);
  const all = Array.from(body.extensions ?? []);
  const extensions = new Map(all.map((extension) => [extension.extnID, extension]));
  if (extensions.size < all.length) throw new Error("An extension is repeated.");
  const extension = <T>(id: string, type: new () => T): T | undefined => {
    const found = extensions.get(id);
    return found && readDer(found.extnValue.buffer, type);
  };
  const constraints = extension(x509.id_ce_basicConstraints, x509.BasicConstraints);
  const usages = extension(x509.id_ce_keyUsage, x509.KeyUsage)?.toJSON();
  const allows = (usage: x509.KeyUsageType): boolean => usages?.includes(usage) ?? true;
  const purposes = extension(x509.id_ce_extKeyUsage, x509.ExtendedKeyUsage);
  const keyId = extension(x509.id_ce_subjectKeyIdentifier, x509.SubjectKeyIdentifier);
  // The algorithm is stated twice, and only this one is under the signature.
  const scheme = schemeOf(body.signature);
  const fingerprint = sha256Hex(der);
  return {
    der,
    name: displayName(body.subject) || fingerprint,
    fingerprint,
    subject: nameKey(body.subject),
    issuer: nameKey(body.issuer),
    serial: hexOf(body.serialNumber),
    keyId: keyId && hexOf(keyId.buffer),
    notBefore: body.validity.notBefore.getTime().getTime(),
    notAfter: body.validity.notAfter.getTime().getTime(),
    key: publicKeyOf(body.subjectPublicKeyInfo),
    signed: scheme && {
      scheme,
      data: new Uint8Array(tbsCertificateRaw as ArrayBuffer),
      signature: new Uint8Array(signatureValue),
    },
    issuersBelow:
      constraints?.cA && allows("keyCertSign") ? Number(constraints.pathLenConstraint ?? Infinity) : -1,
    maySign: allows("digitalSignature") || allows("nonRepudiation"),
    purposes: purposes && {
      ids: Array.from(purposes),
      critical: extensions.get(x509.id_ce_extKeyUsage)?.critical === true,
    },
    hasUnknownCondition: all.some(
      ({ extnID, critical }) =>
        extnID === x509.id_ce_nameConstraints || (critical && !UNDERSTOOD.includes(extnID)),
    ),
  };
}

function partsOf(name: x509.Name): { type: string; text: string }[] {
  return Array.from(name).flatMap((part) =>
    Array.from(part, ({ type, value }) => ({ type, text: String(value) })),
  );
}

/** Equal for two spellings of a name. It only finds candidates: a signature links two certificates. */
export function nameKey(name: x509.Name): string {
  return JSON.stringify(partsOf(name).map(({ type, text }) => [type, comparableText(text).toLowerCase()]));
}

const COMMON_NAME = "2.5.4.3";
const ORGANIZATION = "2.5.4.10";

function displayName(name: x509.Name): string {
  const parts = partsOf(name);
  const chosen = [COMMON_NAME, ORGANIZATION].flatMap((wanted) => parts.filter(({ type }) => type === wanted));
  return (chosen.length > 0 ? chosen : parts).map(({ text }) => text).join(", ");
}
