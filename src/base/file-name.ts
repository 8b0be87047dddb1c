import { comparableText } from "./text.ts";

/** Evidence text made fit to be part of a file name, on any system. */
export function fileNamePart(text: string): string {
  return (
    text
      .replace(/[^\p{L}\p{N}_-]+/gu, "-")
      .replace(/^-+|-+$/g, "")
      .slice(0, 60) || "case"
  );
}

/** The last part of a path, in the one Unicode form that lets names from different systems compare. */
export function baseName(path: string): string {
  return (path.split(/[\\/]/).at(-1) ?? "").normalize("NFC");
}

/** The same for two names that a reader, or Windows, takes for one: `invoice.pdf` and `Invoice.PDF `. */
export function nameKey(path: string): string {
  return comparableText(baseName(path))
    .replace(/(?<![. ])[. ]+$/, "")
    .toUpperCase();
}

const LONGEST_NAME = 60;

/** A name from the evidence as a file's whole name. It is kept as it is wherever that is safe. */
export function safeFileName(name: string): string {
  const safe = baseName(name)
    .replace(/[\p{C}\p{Zl}\p{Zp}:*?"<>|]/gu, "_")
    .replace(/^[. ]+|[. ]+$/g, "")
    .replace(/^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/i, "_");
  return [...safe].slice(-LONGEST_NAME).join("") || "document";
}
