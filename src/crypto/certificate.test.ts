import { X509Certificate } from "node:crypto";
import { rootCertificates } from "node:tls";
import { expect, test } from "vitest";
import { fixture, textOf } from "../../fixtures/cases.ts";
import { readCertificates } from "./certificate.ts";

const PEM = textOf(fixture("custody/authority.pem"));
const read = (text) => readCertificates(Buffer.from(text));
const fingerprintOf = (pem) => new X509Certificate(pem).fingerprint256.replaceAll(":", "").toLowerCase();
const CERTIFICATE = {
  der: new Uint8Array(new X509Certificate(PEM).raw),
  name: "Root, Example-Time",
  fingerprint: fingerprintOf(PEM),
};

test.each([
  ["PEM", PEM],
  ["DER", CERTIFICATE.der],
  ["a byte order mark and CRLF", `\ufeff${PEM.replaceAll("\n", "\r\n")}`],
  ["text around it", `0: Here is our root – regards\n${PEM}\n-- \nExample`],
  ["an indent", PEM.replace(/^/gm, "    ")],
  ["one line", PEM.replaceAll("\n", " ")],
])("reads a certificate saved with %s", (_, text) => expect(read(text)).toEqual([CERTIFICATE]));

test("reads files that were joined without a line break", () => {
  expect(read(`${PEM.trim()}\ufeff${PEM}`)).toEqual([CERTIFICATE, CERTIFICATE]);
});

test("reads every root that Node trusts", () => {
  const fingerprints = read(rootCertificates.join("\n")).map(({ fingerprint }) => fingerprint);
  expect(fingerprints).toEqual(rootCertificates.map(fingerprintOf));
});

test.each([
  ["nothing", ""],
  ["JSON that quotes one", JSON.stringify({ certificate: PEM }, null, 2)],
  ["a public key", new X509Certificate(PEM).publicKey.export({ type: "spki", format: "pem" })],
  ["a time-stamp", fixture("custody/sound/root.tsr").bytes],
])("finds none in %s", (_, text) => expect(read(text)).toBeUndefined());

test.each([PEM.slice(0, 200), PEM.replace(/\n.+/, ""), PEM.replace("MII", "M*I")])(
  "says where a block is damaged",
  (damaged) => {
    const line = PEM.split("\n").length;
    expect(() => read(PEM + damaged)).toThrow(
      `The certificate that begins on line ${line} is damaged or cut short.`,
    );
  },
);
