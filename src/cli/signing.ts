import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { exportJWK, generateKeyPair } from "jose";
import * as v from "valibot";
import { fileNamePart } from "../base/file-name.ts";
import { InputError, messageOf } from "../base/input-error.ts";
import { comparableText } from "../base/text.ts";
import { jwkSchema } from "../core/anchors/keys.ts";
import { readManifest } from "../core/anchors/manifest.ts";
import { unsigned, withSignature } from "../core/anchors/signatures.ts";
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
import { signedReview } from "../review/sign.ts";
import { keyIn } from "../seal/key-file.ts";
import { trustFileOf } from "../trust/trust-file.ts";
import { isSavedReview } from "../verify/saved-review/read-review.ts";
import { fileAt, writeNewFiles } from "./files.ts";
import { parseCommandLine } from "./usage.ts";

function roleFrom<Role extends string>(
  value: string | undefined,
  flag: string,
  roles: readonly Role[],
): Role {
  const role = roles.find((one) => one === value);
  if (role) return role;
  throw new InputError(
    `${flag} takes ${[roles.slice(0, -1).join(", "), roles.at(-1)].filter(Boolean).join(" or ")}.`,
  );
}

const MANIFEST_SIGNERS: readonly SignerRole[] = ["preserver", "witness"];

export async function keygenCommand(args: string[]): Promise<number> {
  const { values } = parseCommandLine(args, {
    out: { type: "string" },
    role: { type: "string" },
    name: { type: "string" },
    alg: { type: "string" },
  });
  const { name, out = name && fileNamePart(name).toLowerCase(), alg = "EdDSA" } = values;
  const role = roleFrom(values.role, "--role", [...MANIFEST_SIGNERS, "party", "reviewer"]);
  const party = role === "party" ? comparableText(name ?? "") : undefined;
  if (party === "")
    throw new InputError("Give the party's name with --name, spelled as its records spell it.");
  if (!out) throw new InputError("Say what to call the key's files with --out. See caseverify --help.");
  if (alg !== "EdDSA" && alg !== "ES256") throw new InputError("--alg takes EdDSA or ES256.");
  const secret = await exportJWK((await generateKeyPair(alg, { extractable: true })).privateKey);
  const jwk = { ...v.parse(jwkSchema, secret), alg };
  const trust = trustFileOf({ keys: [{ name: name ?? basename(out), role, for: party, jwk }] });
  writeNewFiles([
    { path: `${out}.private.json`, content: printableJson({ ...secret, alg, for: party }), secret: true },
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
    throw new InputError(
      "Name one manifest or saved review, a key with --key and a file with --out. See caseverify --help.",
    );
  const bytes = await fileAt(path, false)
    .read()
    .catch((error: unknown) => {
      throw new InputError(messageOf(error), path);
    });
  if (isSavedReview(bytes)) {
    roleFrom(values.as ?? "reviewer", "For a saved review, --as", ["reviewer"]);
    const content = await signedReview(bytes, await keyIn(fileAt(values.key, false)));
    writeNewFiles([{ path: values.out, content }]);
    process.stdout.write(printable([["Signed as reviewer", `Written to ${values.out}`]]));
    return 0;
  }
  const { jws, record } = readDocument(path, (document, bytes) => {
    if (isSignedManifest(document)) return readSignedManifest(document, path);
    if (document.member("events")) throw new InputError("This is a bundle. Sign its manifest.");
    return {
      jws: unsigned(bytes),
      record: readManifest(document, path),
    };
  });
  const role = roleFrom(
    values.as ?? (jws.signatures.length > 0 ? "witness" : "preserver"),
    "--as",
    MANIFEST_SIGNERS,
  );
  const key = await keyIn(fileAt(values.key, false));
  writeNewFiles([
    { path: values.out, content: printableJson(await withSignature(jws, key, MANIFEST_TYP, role)) },
  ]);
  process.stdout.write(
    printable([
      [`Signed as ${role}: case ${record.caseId}, root ${record.root}`, `Written to ${values.out}`],
    ]),
  );
  return 0;
}
