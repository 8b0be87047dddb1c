import { statSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { exportJWK, generateKeyPair } from "jose";
import * as v from "valibot";
import { fileNamePart } from "../base/file-name.ts";
import { InputError, messageOf } from "../base/input-error.ts";
import { comparableText, count } from "../base/text.ts";
import { isConfirmation } from "../core/anchors/confirmation.ts";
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
import { printableJson } from "../json/printable.ts";
import { parseJson, tryJson } from "../json/read.ts";
import { signedReview } from "../review/sign.ts";
import { keyIn } from "../seal/key-file.ts";
import { type PrivateKey, unsigned, withSignature } from "../trust/signing.ts";
import { trustFileOf } from "../trust/trust-file.ts";
import { isSavedReview } from "../verify/saved-review/read-review.ts";
import { fileAt, sourcesAt } from "./files.ts";
import { OWNER_ONLY, writeNewFiles } from "./output.ts";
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
    { path: `${out}.private.json`, content: printableJson({ ...secret, alg, for: party }), mode: OWNER_ONLY },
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

/** A plain manifest is signed as its preserver, and a signed one is countersigned as a witness. */
export async function signCommand(args: string[]): Promise<number> {
  const { values, positionals } = parseCommandLine(args, {
    key: { type: "string" },
    out: { type: "string" },
    as: { type: "string" },
  });
  const [[path, extra], { out }] = [positionals, values];
  if (!path || extra || !values.key || !out)
    throw new InputError(
      "Name a manifest, a folder of them or a saved review, a key with --key, and where to write with --out. See caseverify --help.",
    );
  const key = await keyIn(fileAt(values.key, false));
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
  const signed: (Signed & { path: string })[] = [];
  for (const { name, read } of sourcesAt([path])) {
    if (isFolder && !/\.(json|jws)$/i.test(name)) continue;
    if (/\.(csv|xlsx)$/i.test(name))
      throw new InputError("A list of roots cannot be signed. Name the folder of sealed cases.", name);
    try {
      const bytes = await read();
      if (isFolder && !mayBeManifest(name, bytes)) continue;
      const sign = isSavedReview(bytes) ? signReview : signManifest;
      signed.push({
        ...(await sign(bytes, key, values.as)),
        path: isFolder ? join(out, relative(path, name)) : out,
      });
    } catch (error) {
      throw new InputError(messageOf(error), name);
    }
  }
  if (signed.length === 0) throw new InputError("The folder holds no manifest.", path);
  writeNewFiles(signed);
  const written = isFolder ? `${count(signed.length, "manifest")} written to ${out}` : `Written to ${out}`;
  process.stdout.write(printable([[...signed.map(({ line }) => line), written]]));
  return 0;
}

interface Signed {
  content: Uint8Array | string;
  line: string;
}

/** A folder of sealed cases holds bundles and documents too. A damaged manifest must be reported, and not passed over. */
function mayBeManifest(name: string, bytes: Uint8Array): boolean {
  // Whoever made a document chose its content, and must not get a signature on it.
  if (/(^|\/)documents(-\d+)?\/[^/]*$/.test(name)) return false;
  if (/manifest[^/]*$/i.test(name)) return true;
  const document = tryJson(asUtf8(bytes).bytes);
  if (!document || document.member("events")) return false;
  return (
    document.member("case_merkle_root") !== undefined ||
    (isSignedManifest(document) && !isConfirmation(document))
  );
}

async function signReview(bytes: Uint8Array, key: PrivateKey, role: string = "reviewer"): Promise<Signed> {
  roleFrom(role, "For a saved review, --as", ["reviewer"]);
  return { content: await signedReview(bytes, key), line: "Signed as reviewer" };
}

async function signManifest(file: Uint8Array, key: PrivateKey, wanted: string | undefined): Promise<Signed> {
  const { bytes } = asUtf8(file);
  const document = parseJson(bytes);
  if (document.member("events")) throw new InputError("This is a bundle. Sign its manifest.");
  const { jws, record } = isSignedManifest(document)
    ? readSignedManifest(document, "")
    : { jws: unsigned(bytes), record: readManifest(document, "") };
  const role = roleFrom(
    wanted ?? (jws.signatures.length > 0 ? "witness" : "preserver"),
    "--as",
    MANIFEST_SIGNERS,
  );
  return {
    content: printableJson(await withSignature(jws, key, MANIFEST_TYP, role)),
    line: `Signed as ${role}: case ${record.caseId}, root ${record.root}`,
  };
}
