import { strToU8, zipSync } from "fflate";
import { InputError } from "../base/input-error.ts";
import { finish } from "../base/job.ts";
import { listZip } from "../intake/zip.ts";
import { printableJson } from "../json/printable.ts";
import { type PrivateKey, withSignature } from "../trust/signing.ts";
import {
  REVIEW_PURPOSE,
  SIGNATURE_ENTRY,
  signatureIn,
  toBeSigned,
} from "../verify/saved-review/signature.ts";
import { PACKING } from "./save.ts";

/** A review that is signed already keeps its signatures, and gains one. */
export async function signedReview(review: Uint8Array, key: PrivateKey): Promise<Uint8Array> {
  const entries = listZip(review);
  const earlier = finish(signatureIn(review, entries));
  if (earlier === "changed")
    throw new InputError(
      "This review was changed after it was signed. Open it, check it, and save it again.",
    );
  const jws = await withSignature(
    earlier?.jws ?? finish(toBeSigned(entries)),
    key,
    REVIEW_PURPOSE.typ,
    "reviewer",
  );
  const files = Object.fromEntries(entries.map((entry) => [entry.name, finish(entry.read())]));
  return zipSync({ ...files, [SIGNATURE_ENTRY]: strToU8(printableJson(jws)) }, PACKING);
}
