import { fromUtf8 } from "../../base/text.ts";
import { asUtf8 } from "../../intake/encoding.ts";

/** Reads a small settings file as text. `File.text()` would mangle UTF-16 and hide invalid bytes. */
export async function readText(file: File): Promise<string> {
  return fromUtf8(asUtf8(new Uint8Array(await file.arrayBuffer())).bytes).replace(/^\ufeff/, "");
}
