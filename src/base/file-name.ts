/** Evidence text made fit to be part of a file name, on any system. */
export function fileNamePart(text: string): string {
  return (
    text
      .replace(/[^\p{L}\p{N}_-]+/gu, "-")
      .replace(/^-+|-+$/g, "")
      .slice(0, 60) || "case"
  );
}
