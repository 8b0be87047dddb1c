import { createHash, sign } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as cms from "@peculiar/asn1-cms";
import { AsnConvert, OctetString } from "@peculiar/asn1-schema";
import { TSTInfo } from "@peculiar/asn1-tsp";
import { Extension, Extensions } from "@peculiar/asn1-x509";
import { fromBER } from "asn1js";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { ISSUER, issue, newAuthority, newKey, openssl, reply, SIGNER } from "../../../fixtures/authority.js";
import { fixture, fixturePath, textOf } from "../../../fixtures/cases.ts";
import { lazy } from "../../base/collections.ts";
import { readCertificates } from "../../crypto/certificate.ts";
import { CertificateStore } from "../../crypto/certificate-store.ts";
import { looksLikeTimeStamp, readToken } from "../../crypto/time-stamp-protocol.ts";
import { examineTimeStamp, stampsDigest } from "./time-stamps.ts";

const covers = ({ imprint }, bytes) =>
  imprint !== undefined && imprint.hex === createHash(imprint.algorithm).update(bytes).digest("hex");
const storeOf = (...files) => new CertificateStore(files.flatMap((bytes) => readCertificates(bytes)));

const PUBLISHED = fixturePath("../../shared/vectors/time-stamps");

test("tokens of real authorities", async ({ skip }) => {
  skip(!existsSync(PUBLISHED), "../shared/vectors/time-stamps is not there");
  const published = (name) => readFileSync(join(PUBLISHED, name));
  const runs = JSON.parse(published("expected.json"));
  expect(runs.length).toBeGreaterThan(0);
  for (const { arguments: line, ...expected } of runs) {
    const [stamped, token, , certificate] = line.split(" ");
    const stamp = await examineTimeStamp(published(token), storeOf(published(certificate)));
    expect(stamp, line).toMatchObject(expected);
    expect(looksLikeTimeStamp(published(token))).toBe(true);
    expect(covers(stamp, published(stamped))).toBe(expected.status !== "invalid");
  }
});

describe("the custody vectors", () => {
  const bytesOf = (name) => fixture(`custody/${name}`).bytes;
  const examine = (name) => examineTimeStamp(bytesOf(name), storeOf(bytesOf("authority.pem")));
  const rootOf = (name) => JSON.parse(textOf(fixture(`custody/${name}/manifest.json`))).case_merkle_root;

  test.each([
    ["sound/root.tsr", "sound"],
    ["postdated/root.tsr", "postdated"],
  ])("%s stamps its own root and no other", async (name, folder) => {
    const stamp = await examine(name);
    expect(stamp.status).toBe("valid");
    expect([folder, "invented"].map((other) => stampsDigest(stamp, rootOf(other)))).toEqual([true, false]);
  });

  test("a token over a list covers that file", async () => {
    const stamp = await examine("sound/roots.tsr");
    expect(structuredClone(stamp)).toMatchObject({ status: "valid", time: "2026-12-29T11:46:01Z" });
    expect(["roots.csv", "manifest.json"].map((name) => covers(stamp, bytesOf(`sound/${name}`)))).toEqual([
      true,
      false,
    ]);
  });

  test.each([
    ["sound/stranger.tsr", { status: "untrusted", fault: "no-chain" }],
    ["sound/broken.tsr", { status: "invalid", fault: "signature" }],
  ])("%s", async (name, expected) => expect(await examine(name)).toMatchObject(expected));

  test("a response that is cut short anywhere is still recognized, and unreadable", async () => {
    const whole = bytesOf("sound/root.tsr");
    for (let length = 9; length < whole.length; length += 13) {
      expect(looksLikeTimeStamp(whole.subarray(0, length))).toBe(true);
      expect((await examineTimeStamp(whole.subarray(0, length), storeOf())).fault).toBe("unreadable");
    }
  });

  test("other files do not look like time-stamps", () => {
    const [{ der }] = readCertificates(bytesOf("authority.pem"));
    const others = [
      der,
      bytesOf("authority.pem"),
      bytesOf("sound/roots.csv"),
      Buffer.from("0,1\n"),
      Buffer.of(),
    ];
    expect(others.filter(looksLikeTimeStamp)).toEqual([]);
  });
});

describe("tokens made by OpenSSL", () => {
  const DATA = Buffer.from("sealed");
  const RSA = "RSA -pkeyopt rsa_keygen_bits:2048";
  const PSS = "rsa_padding_mode:pss";
  let dir: string;
  let made = 0;
  const read = (name) => readFileSync(join(dir, name));
  const write = (name, bytes) => writeFileSync(join(dir, name), bytes);

  beforeAll(() => {
    dir = mkdtempSync(join(tmpdir(), "caseverify-"));
    newAuthority(dir);
    write("data", DATA);
  });
  afterAll(() => rmSync(dir, { recursive: true }));

  /** Makes a certificate and gives its name. Its key is new, or that of the certificate `keyOf`. */
  function certificate(extensions, { algorithm = undefined, keyOf = undefined, ...options } = {}) {
    const name = `c${made++}`;
    if (keyOf) write(`${name}.key`, read(`${keyOf}.key`));
    else newKey(dir, name, algorithm);
    issue(dir, name, extensions, { issuer: "root", ...options });
    return name;
  }

  function chainFile(names) {
    write("chain.pem", Buffer.concat(names.map((name) => read(`${name}.pem`))));
    return "chain.pem";
  }

  const requestWith = (flags) => openssl(dir, `ts -query -data data ${flags}`);
  const usualRequest = lazy(() => requestWith("-sha256 -cert"));
  const stamped = (signer = "signer", settings = {}, flags = undefined) =>
    reply(dir, flags ? requestWith(flags) : usualRequest(), signer, settings);
  const stampedUnder = (issuer, ...above) =>
    stamped(certificate(SIGNER, { issuer }), { certs: chainFile([issuer, ...above]) });

  const usualInfo = lazy(() => readToken(stamped()).info);

  function infoWith(members = {}) {
    return Buffer.from(AsnConvert.serialize(new TSTInfo({ ...usualInfo(), ...members })));
  }

  /** A bare token by `openssl cms`, which signs what `openssl ts` will not: any time, by any certificate. */
  function signed(signer, { info = infoWith(), flags = "-cades", type = "id-smime-ct-TSTInfo" } = {}) {
    write("info", info);
    return openssl(
      dir,
      `cms -sign -binary -nodetach -nosmimecap -in info -econtent_type ${type} -outform DER
       -signer ${signer}.pem -inkey ${signer}.key ${flags}`,
    );
  }
  const signedAt = (time, signer, flags = "-cades") =>
    signed(signer, { info: infoWith({ genTime: new Date(time) }), flags });

  function edited(token, edit) {
    const outer = AsnConvert.parse(token, cms.ContentInfo);
    const message = AsnConvert.parse(outer.content, cms.SignedData);
    edit(message, message.signerInfos[0]);
    outer.content = AsnConvert.serialize(message);
    return Buffer.from(AsnConvert.serialize(outer));
  }

  /** The authority's own signature over other attributes. */
  const withAttributes = (change) =>
    edited(signed("signer"), (_, signer) => {
      signer.signedAttrs = change(signer.signedAttrs);
      const data = Buffer.from(fromBER(AsnConvert.serialize(signer)).result.valueBlock.value[3].toBER()).fill(
        0x31,
        0,
        1,
      );
      signer.signature = new OctetString(sign("sha256", data, read("signer.key")));
    });

  const trusting = (...names) => storeOf(...names.map((name) => read(`${name}.pem`)));

  async function outcome(token, store = trusting("root")) {
    expect(looksLikeTimeStamp(token)).toBe(true);
    const { status, fault } = await examineTimeStamp(token, store);
    return fault ? `${status}: ${fault}` : status;
  }

  describe("algorithms", () => {
    const KEYS = [RSA, "EC -pkeyopt ec_paramgen_curve:P-256", "EC -pkeyopt ec_paramgen_curve:P-384"];

    test.each(KEYS)(
      "%s with each hash, in the certificate, the signature and the imprint",
      async (algorithm) => {
        const root = certificate(ISSUER, { algorithm, issuer: undefined });
        for (const bits of [256, 384, 512]) {
          const hash = `sha${bits}`;
          const signer = certificate(SIGNER, { issuer: root, keyOf: root, signing: `-md ${hash}` });
          const token = stamped(signer, { signer_digest: hash, ess_cert_id_alg: hash }, `-${hash} -cert`);
          const stamp = await examineTimeStamp(token, trusting(root));
          const imprint = { algorithm: `SHA-${bits}`, hex: createHash(hash).update(DATA).digest("hex") };
          expect(stamp).toMatchObject({ status: "valid", authority: `${signer}, Example`, imprint });
          expect([covers(stamp, DATA), stampsDigest(stamp, imprint.hex)]).toEqual([true, bits === 256]);
          token[token.length - 1] ^= 1;
          expect(await outcome(token, trusting(root))).toBe("invalid: signature");
        }
      },
    );

    test.each([RSA, RSA.replace("RSA", "RSA-PSS")])("PSS with a key of %s", async (algorithm) => {
      const root = certificate(ISSUER, { algorithm, issuer: undefined });
      for (const [hash, salt] of [
        ["sha256", 20],
        ["sha384", "digest"],
        ["sha512", "max"],
      ]) {
        const options = (flag) => `-md ${hash} ${flag} ${PSS} ${flag} rsa_pss_saltlen:${salt}`;
        const signer = certificate(SIGNER, { issuer: root, keyOf: root, signing: options("-sigopt") });
        const token = signed(signer, { flags: `-cades ${options("-keyopt")}` });
        expect(await outcome(token, trusting(root))).toBe("valid");
        token[token.length - 1] ^= 1;
        expect(await outcome(token, trusting(root))).toBe("invalid: signature");
      }
    });

    test("SHA-1 is refused in the imprint, the signature and the chain, but not in a root's own signature", async () => {
      expect(await outcome(stamped("signer", {}, "-sha1 -cert"))).toBe("invalid: sha-1");
      expect(await outcome(stamped("signer", { signer_digest: "sha1" }))).toBe("invalid: sha-1");
      expect(await outcome(stamped(certificate(SIGNER, { signing: "-md sha1" })))).toBe(
        "untrusted: no-chain",
      );
      const root = certificate(ISSUER, { issuer: undefined, signing: "-md sha1" });
      expect(await outcome(stampedUnder(root), trusting(root))).toBe("valid");
    });

    test.each([
      "RSA -pkeyopt rsa_keygen_bits:1024",
      "EC -pkeyopt ec_paramgen_curve:P-521",
      "EC -pkeyopt ec_paramgen_curve:P-256 -pkeyopt ec_param_enc:explicit",
    ])("%s is not checked, so it is not valid", async (algorithm) => {
      expect(await outcome(stamped(certificate(SIGNER, { algorithm })))).toBe(
        "invalid: unsupported-algorithm",
      );
      expect(await outcome(stampedUnder(certificate(ISSUER, { algorithm })))).toBe("untrusted: no-chain");
    });

    test("nor is SHA-224", async () => {
      expect(await outcome(stamped("signer", {}, "-sha224 -cert"))).toBe("invalid: unsupported-algorithm");
      expect(await outcome(stamped("signer", { signer_digest: "sha224" }))).toBe(
        "invalid: unsupported-algorithm",
      );
    });
  });

  describe("forms", () => {
    test("a refusal, with or without a token after it", async () => {
      expect(await outcome(stamped("signer", { digests: "sha512" }))).toBe("invalid: refused");
      expect(await outcome(stamped().fill(2, 8, 9))).toBe("invalid: refused");
    });

    test("indefinite lengths, a signer named by its key, and parts of a second", async () => {
      expect(await outcome(signed("signer", { flags: "-cades -stream" }))).toBe("valid");
      expect(await outcome(signed("signer", { flags: "-cades -keyid" }))).toBe("valid");
      expect(
        await outcome(
          stamped("signer", { clock_precision_digits: 6, tsa_name: "yes", accuracy: "millisecs:500" }),
        ),
      ).toBe("valid");
      const time = "2024-02-29T23:59:59.125Z";
      expect(await examineTimeStamp(signedAt(time, "signer"), trusting("root"))).toMatchObject({
        status: "valid",
        time,
      });
    });

    test.each(["20240101120000.55", "20240101120000+01", "20240230120000.5Z"])(
      "the time %s, which has no one meaning, is unreadable",
      async (time) => {
        const info = infoWith({ genTime: new Date("2024-01-01T12:00:00.5Z") });
        info.write(time, info.indexOf("20240101120000.5Z"));
        expect(await outcome(signed("signer", { info }))).toBe("invalid: unreadable");
      },
    );

    test("a later version, a critical extension and a second signer are unreadable", async () => {
      const extensions = (critical) =>
        new Extensions([new Extension({ extnID: "2.999.2", critical, extnValue: new OctetString([5, 0]) })]);
      const withInfo = (members) => outcome(signed("signer", { info: infoWith(members) }));
      expect(await withInfo({ version: 2 })).toBe("invalid: unreadable");
      expect(await withInfo({ extensions: extensions(true) })).toBe("invalid: unreadable");
      expect(await withInfo({ extensions: extensions(false) })).toBe("valid");
      const twice = edited(signed("signer"), ({ signerInfos }, signer) => signerInfos.push(signer));
      expect(await outcome(twice)).toBe("invalid: unreadable");
    });
  });

  describe("the signer", () => {
    test.each(["sha1", "sha256"])("is the first of several that ESS names by %s", async (hash) => {
      const middle = certificate(ISSUER);
      const settings = {
        certs: chainFile([middle, "root"]),
        ess_cert_id_chain: "yes",
        ess_cert_id_alg: hash,
      };
      const token = stamped(certificate(SIGNER, { issuer: middle }), settings);
      const reference = readToken(token).message.signerInfo.signedAttrs.find(({ attrType }) =>
        attrType.includes(".16.2."),
      );
      expect(reference.attrType).toMatch(hash === "sha1" ? /\.12$/ : /\.47$/);
      expect(fromBER(reference.attrValues[0]).result.valueBlock.value[0].valueBlock.value).toHaveLength(3);
      expect(await outcome(token)).toBe("valid");
    });

    test("may be left out of the token, if it is trusted", async () => {
      const token = stamped("signer", {}, "-sha256");
      const store = trusting("root");
      expect(await outcome(stamped(), store)).toBe("valid");
      expect(await outcome(token, store)).toBe("untrusted: no-certificate");
      expect(await outcome(token, trusting("signer"))).toBe("valid");
    });

    test.each([
      [[]],
      [["extendedKeyUsage=timeStamping"]],
      [["extendedKeyUsage=critical,serverAuth"]],
      [["extendedKeyUsage=critical,anyExtendedKeyUsage"]],
    ])("cannot stamp with %j, even if it is trusted itself", async (extensions) => {
      const signer = certificate(["basicConstraints=CA:false", ...extensions]);
      expect(await outcome(signed(signer), trusting("root", signer))).toBe("invalid: not-for-time-stamps");
    });

    test("cannot be swapped for another certificate of the same key", async () => {
      const other = certificate([...SIGNER, "subjectKeyIdentifier=hash"], { keyOf: "signer" });
      const [{ der }] = readCertificates(read(`${other}.pem`));
      const swapped = edited(signed("signer", { flags: "-cades -keyid" }), ({ certificates }) => {
        certificates[0] = AsnConvert.parse(der, cms.CertificateChoices);
      });
      expect(await outcome(swapped)).toBe("invalid: certificate-reference");
    });

    test("must be named by the id and by ESS alike", async () => {
      expect(await outcome(signed("signer", { flags: "" }))).toBe("invalid: certificate-reference");
      const renamed = edited(signed("signer"), (_, { sid }) => {
        sid.issuerAndSerialNumber.serialNumber = Uint8Array.of(7).buffer;
      });
      expect(await outcome(renamed)).toBe("invalid: certificate-reference");
      const otherSerial = withAttributes((all) => {
        const reference = Buffer.from(all.find(({ attrType }) => attrType.endsWith(".47")).attrValues[0]);
        reference[reference.length - 1] ^= 1;
        return all;
      });
      expect(await outcome(otherSerial)).toBe("invalid: certificate-reference");
    });
  });

  describe("the signed attributes", () => {
    test("give away a time that was changed", async () => {
      const token = signedAt("2024-06-01T00:00:00Z", "signer");
      token.write("2023", token.indexOf("20240601"));
      expect(await outcome(token)).toBe("invalid: signed-attributes");
    });

    test("give away other content that the authority signed, passed off as a time-stamp", async () => {
      const relabelled = edited(signed("signer", { type: "pkcs7-data" }), ({ encapContentInfo }) => {
        encapContentInfo.eContentType = "1.2.840.113549.1.9.16.1.4";
      });
      expect(await outcome(relabelled)).toBe("invalid: signed-attributes");
      expect((await examineTimeStamp(signed("signer", { type: "pkcs7-data" }), trusting("root"))).fault).toBe(
        "unreadable",
      );
    });

    test("must state the type and the digest, once each", async () => {
      expect(await outcome(withAttributes((all) => all))).toBe("valid");
      expect(await outcome(signed("signer", { flags: "-noattr" }))).toBe("invalid: signed-attributes");
      for (const type of [cms.id_contentType, cms.id_messageDigest]) {
        const without = withAttributes((all) => all.filter(({ attrType }) => attrType !== type));
        const twice = withAttributes((all) => [...all, all.find(({ attrType }) => attrType === type)]);
        for (const token of [without, twice]) expect(await outcome(token)).toBe("invalid: signed-attributes");
      }
    });
  });

  describe("the chain", () => {
    test.each(["signer", "middle", "root"])(
      "is judged at the token's time, also for the %s",
      async (which) => {
        const chainOf = (years) => {
          const dates = (name) => (name === which ? years : {});
          const root = certificate(ISSUER, { issuer: undefined, ...dates("root") });
          const middle = certificate(ISSUER, { issuer: root, ...dates("middle") });
          const signer = certificate(SIGNER, { issuer: middle, ...dates("signer") });
          return (time) => outcome(signedAt(time, signer, `-cades -certfile ${middle}.pem`), trusting(root));
        };
        const [expiredToday, validToday] = [chainOf({ from: 2010, to: 2012 }), chainOf({ from: 2020 })];
        expect(await expiredToday("2010-01-01T00:00:00Z")).toBe("valid");
        expect(await expiredToday("2012-01-01T00:00:00Z")).toBe("valid");
        expect(await expiredToday("2012-01-01T00:00:01Z")).toBe("untrusted: out-of-date");
        expect(await validToday("2019-12-31T23:59:59Z")).toBe("untrusted: out-of-date");
      },
    );

    test("may end at any trusted certificate, and needs each link", async () => {
      const upper = certificate(ISSUER);
      const lower = certificate(ISSUER, { issuer: upper });
      const store = trusting("root");
      expect(await outcome(stampedUnder(lower, upper), store)).toBe("valid");
      expect(await outcome(stampedUnder(lower), store)).toBe("untrusted: no-chain");
      expect(await outcome(stampedUnder(lower), trusting(upper))).toBe("valid");
    });

    test("gains nothing from a root in the token, or from a trusted root's name", async () => {
      const forged = certificate(ISSUER, { issuer: undefined, subject: "Time-Root" });
      expect(await outcome(stampedUnder(forged, "root"))).toBe("untrusted: no-chain");
      expect(await outcome(stampedUnder("root"), trusting())).toBe("untrusted: no-chain");
    });

    test("is found past an expired certificate of the same issuer", async () => {
      const renewed = certificate(ISSUER, { subject: "Middle" });
      const expired = certificate(ISSUER, { subject: "Middle", keyOf: renewed, to: 2001 });
      expect(await outcome(stampedUnder(expired))).toBe("untrusted: out-of-date");
      expect(await outcome(stampedUnder(expired, renewed))).toBe("valid");
      expect(await outcome(stampedUnder(renewed), trusting(expired, "root"))).toBe("valid");
    });

    test.each([
      [["keyUsage=keyCertSign"]],
      [["basicConstraints=CA:false"]],
      [["basicConstraints=CA:true", "keyUsage=digitalSignature"]],
      [[...ISSUER, "extendedKeyUsage=serverAuth"]],
      [[...ISSUER, "nameConstraints=permitted;DNS:example.org"]],
      [[...ISSUER, "2.999.3=critical,ASN1:NULL"]],
    ])("cannot pass through, or end at, an issuer with %j", async (extensions) => {
      const issuer = certificate(extensions);
      const token = stampedUnder(issuer);
      expect(await outcome(token)).toBe("untrusted: not-permitted");
      expect(await outcome(token, trusting(issuer))).toBe("untrusted: not-permitted");
    });

    test.each(["2.999.3=critical,ASN1:NULL", "keyUsage=keyEncipherment"])(
      "cannot start at a signer with %s",
      async (extension) => {
        expect(await outcome(signed(certificate([...SIGNER, extension])))).toBe("untrusted: not-permitted");
      },
    );

    test("is no longer than an issuer allows", async () => {
      const upper = certificate(["basicConstraints=critical,CA:true,pathlen:0"]);
      expect(await outcome(stampedUnder(upper))).toBe("valid");
      expect(await outcome(stampedUnder(certificate(ISSUER, { issuer: upper }), upper))).toBe(
        "untrusted: not-permitted",
      );
    });

    test("is checked once for all the tokens of an authority", async () => {
      const [token, store] = [stampedUnder(certificate(ISSUER)), trusting("root")];
      const verify = vi.spyOn(crypto.subtle, "verify");
      expect(await Promise.all(Array.from({ length: 10 }, () => outcome(token, store)))).toEqual(
        Array(10).fill("valid"),
      );
      expect(verify).toHaveBeenCalledTimes(10 + 2);
    });
  });
});
