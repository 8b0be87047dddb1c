// Private keys are used by the command line and the library, and never by the page.

import { importJWK } from "jose";
import * as v from "valibot";
import { InputError, messageOf } from "../base/input-error.ts";
import { jwkSchema } from "../core/anchors/keys.ts";
import { fingerprintOf } from "../crypto/jwk.ts";
import { asUtf8 } from "../intake/encoding.ts";
import type { Source } from "../intake/files.ts";
import { tryJson } from "../json/read.ts";
import type { PrivateKey } from "../trust/signing.ts";

const privateSchema = v.object({ ...jwkSchema.entries, d: v.string(), for: v.optional(v.string()) });

/** `party` is whom the file says that the key speaks for. No error quotes the file. */
export async function keyIn(file: Source): Promise<PrivateKey & { party: string | undefined }> {
  const { bytes } = await file
    .read()
    .then(asUtf8)
    .catch((error: unknown) => {
      throw new InputError(`The key could not be read: ${messageOf(error)}`, file.name);
    });
  const document = tryJson(bytes);
  if (document?.member("keys"))
    throw new InputError(
      "This file holds public keys. Give the .private.json file that keygen wrote with it.",
      file.name,
    );
  const parsed = v.safeParse(privateSchema, document?.toPlain());
  const jwk = parsed.success ? parsed.output : undefined;
  const alg = jwk?.crv === "Ed25519" ? "EdDSA" : "ES256";
  const secret = jwk?.crv && (await importJWK(jwk, alg).catch(() => undefined));
  if (!jwk || !secret)
    throw new InputError("This is not a private Ed25519 or P-256 key, as keygen writes one.", file.name);
  return { alg, kid: fingerprintOf(jwk), secret, party: jwk.for };
}
