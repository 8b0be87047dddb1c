import { fromUtf8 } from "../../base/text.ts";
import { asUtf8 } from "../../intake/encoding.ts";

/** Reads a small settings file as text. `File.text()` would mangle UTF-16 and hide invalid bytes. */
export async function readText(file: File): Promise<string> {
  return fromUtf8(asUtf8(new Uint8Array(await file.arrayBuffer())).bytes).replace(/^\ufeff/, "");
}

export function saveFile(name: string, content: BlobPart, type: string): void {
  const url = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  // The browser reads the URL later, so it must not be revoked at once.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** Clears the input, so that choosing the same file again fires another change event. */
export function takeFiles(input: HTMLInputElement): File[] {
  const files = [...(input.files ?? [])];
  input.value = "";
  return files;
}
