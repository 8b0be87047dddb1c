// Private keys are made and used here, and nowhere in the page.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { base64url, exportJWK, FlattenedSign, generateKeyPair, importJWK, type JWK } from "jose";
import * as v from "valibot";
import { InputError, messageOf } from "../base/input-error.ts";
import { jwkSchema } from "../core/anchors/keys.ts";
import { readManifest } from "../core/anchors/manifest.ts";
import {
  isSignedManifest,
  MANIFEST_TYP,
  readSignedManifest,
  type SignerRole,
} from "../core/anchors/signed-manifest.ts";
import { fingerprintOf, spokenFingerprint } from "../crypto/jwk.ts";
import { printable } from "../export/terminal.ts";
import { asUtf8 } from "../intake/encoding.ts";
import type { JsonNode } from "../json/node.ts";
import { printableJson } from "../json/printable.ts";
import { parseJson } from "../json/read.ts";
import { TRUST_FORMAT, type TrustFile } from "../trust/trust-file.ts";
import { writeNewFiles } from "./files.ts";
import { parseCommandLine } from "./usage.ts";

function roleFrom(value: string | undefined, flag: string): SignerRole {
  if (value === "preserver" || value === "witness") return value;
  throw new InputError(`${flag} takes preserver or witness.`);
}

export async function keygenCommand(args: string[]): Promise<number> {
  const { values } = parseCommandLine(args, {
    out: { type: "string" },
    role: { type: "string" },
    name: { type: "string" },
    alg: { type: "string" },
  });
  const { out, alg = "EdDSA" } = values;
  if (!out) throw new InputError("Say what to call the key's files with --out. See caseverify --help.");
  if (alg !== "EdDSA" && alg !== "ES256") throw new InputError("--alg takes EdDSA or ES256.");
  const role = roleFrom(values.role, "--role");
  const secret = await exportJWK((await generateKeyPair(alg, { extractable: true })).privateKey);
  const jwk = { ...v.parse(jwkSchema, secret), alg };
  const trust: TrustFile = {
    format: TRUST_FORMAT,
    keys: [{ name: values.name ?? basename(out), role, jwk }],
  };
  writeNewFiles([
    { path: `${out}.private.json`, content: printableJson({ ...secret, alg }), secret: true },
    { path: `${out}.trust.json`, content: printableJson(trust) },
  ]);
  const lines = [
    `Private key  ${out}.private.json  (keep it to yourself)`,
    `Public key   ${out}.trust.json  (give it to reviewers)`,
    `Fingerprint  ${spokenFingerprint(fingerprintOf(jwk))}`,
  ];
  process.stdout.write(printable([lines]));
  return 0;
}

function readDocument<T>(path: string, read: (document: JsonNode, bytes: Uint8Array) => T): T {
  try {
    const { bytes } = asUtf8(new Uint8Array(readFileSync(path)));
    return read(parseJson(bytes), bytes);
  } catch (error) {
    throw new InputError(messageOf(error), path);
  }
}

/** A plain manifest is signed as its preserver, and a signed one is countersigned as a witness. */
export async function signCommand(args: string[]): Promise<number> {
  const { values, positionals } = parseCommandLine(args, {
    key: { type: "string" },
    out: { type: "string" },
    as: { type: "string" },
  });
  const [path, extra] = positionals;
  if (!path || extra || !values.key || !values.out)
    throw new InputError("Name one manifest, a key with --key and a file with --out. See caseverify --help.");
  const { jws, record } = readDocument(path, (document, bytes) => {
    if (isSignedManifest(document)) return readSignedManifest(document, path);
    if (document.member("events")) throw new InputError("This is a bundle. Sign its manifest.");
    return {
      jws: { payload: base64url.encode(bytes), signatures: [] },
      record: readManifest(document, path),
    };
  });
  const role = roleFrom(values.as ?? (jws.signatures.length > 0 ? "witness" : "preserver"), "--as");
  const secret = readDocument(values.key, (document) => document.toPlain() as JWK);
  const alg = secret?.crv === "Ed25519" ? "EdDSA" : secret?.crv === "P-256" && "ES256";
  if (!alg || !secret.d)
    throw new InputError("This is not a private Ed25519 or P-256 key, as keygen writes one.", values.key);
  const header = { alg, typ: MANIFEST_TYP, kid: fingerprintOf(v.parse(jwkSchema, secret)), role };
  const { protected: encoded, signature } = await new FlattenedSign(base64url.decode(jws.payload))
    .setProtectedHeader(header)
    .sign(await importJWK(secret, alg));
  writeNewFiles([
    {
      path: values.out,
      content: printableJson({ ...jws, signatures: [...jws.signatures, { protected: encoded, signature }] }),
    },
  ]);
  process.stdout.write(
    printable([
      [`Signed as ${role}: case ${record.caseId}, root ${record.root}`, `Written to ${values.out}`],
    ]),
  );
  return 0;
}
