// Whether a chain leads from a signer to a trusted certificate (RFC 5280, section 6), at a time that is given.
import { anyExtendedKeyUsage } from "@peculiar/asn1-x509";
import { type Certificate, type CertificateDetails, detailsOf } from "./certificate.ts";
import { sha256Hex } from "./sha256.ts";
import { verifiesUnder } from "./x509-signature.ts";

/** No signatures lead to a trusted certificate; they do, but not at that time; or a certificate forbids it. */
export type ChainFault = "no-chain" | "out-of-date" | "not-permitted";

/** Whether a certificate may be in a chain, with this many issuers under it. The signer has -1. */
type Condition = (certificate: CertificateDetails, issuersBelow: number) => boolean;

/**
 * The trusted certificates. Use one store for a whole run: it reads each certificate and checks each link once.
 * It remembers nothing else, so a certificate that came with one signer never helps another.
 */
export class CertificateStore {
  readonly trusted: readonly CertificateDetails[];
  readonly #details = new Map<string, CertificateDetails | undefined>();
  readonly #links = new Map<string, Promise<boolean>>();

  constructor(trusted: readonly Certificate[]) {
    this.trusted = this.read(trusted.map(({ der }) => der));
  }

  /** The same bytes always give the same object. What is not a certificate is left out. */
  read(encoded: readonly Uint8Array[]): CertificateDetails[] {
    return encoded.flatMap((der) => {
      const fingerprint = sha256Hex(der);
      if (!this.#details.has(fingerprint)) this.#details.set(fingerprint, detailsOf(der));
      return this.#details.get(fingerprint) ?? [];
    });
  }

  /** Undefined if the signer is trusted for `purpose` at `time`. A trusted certificate's own limits count too. */
  async chainFault(
    signer: CertificateDetails,
    offered: readonly CertificateDetails[],
    { purpose, time }: { purpose: string; time: number },
  ): Promise<ChainFault | undefined> {
    const permitted: Condition = (certificate, issuersBelow) =>
      !certificate.hasUnknownCondition &&
      (issuersBelow < 0 ? certificate.maySign : issuersBelow <= certificate.issuersBelow) &&
      (certificate.purposes?.ids.some((id) => id === purpose || id === anyExtendedKeyUsage) ?? true);
    const inDate: Condition = ({ notBefore, notAfter }) => notBefore <= time && time <= notAfter;
    const leads = (...conditions: Condition[]): Promise<boolean> => this.#leads(signer, offered, conditions);
    if (await leads(permitted, inDate)) return undefined;
    if (await leads(permitted)) return "out-of-date";
    return (await leads()) ? "not-permitted" : "no-chain";
  }

  /** Tries every path, since an authority may have an expired and a renewed certificate for one key. */
  async #leads(
    signer: CertificateDetails,
    offered: readonly CertificateDetails[],
    conditions: readonly Condition[],
  ): Promise<boolean> {
    const candidates = [...this.trusted, ...offered];
    // Breadth first, so a certificate is met with the fewest issuers below it, and only once.
    const reached = new Map([[signer, -1]]);
    for (const [certificate, issuersBelow] of reached) {
      if (!conditions.every((holds) => holds(certificate, issuersBelow))) continue;
      if (this.trusted.includes(certificate)) return true;
      for (const issuer of candidates)
        if (!reached.has(issuer) && (await this.#issued(issuer, certificate)))
          reached.set(issuer, issuersBelow + 1);
    }
    return false;
  }

  #issued(issuer: CertificateDetails, certificate: CertificateDetails): Promise<boolean> | boolean {
    if (issuer.subject !== certificate.issuer || !issuer.key || !certificate.signed) return false;
    const link = issuer.fingerprint + certificate.fingerprint;
    const holds = this.#links.get(link) ?? verifiesUnder(issuer.key, certificate.signed);
    this.#links.set(link, holds);
    return holds;
  }
}
