// Files as the browser hands them over from a picker or the clipboard.
import { compareCodePoints } from "../../base/text.ts";
import type { Picked } from "../store/inputs.ts";

export function pickedFiles(files: Iterable<File>): Picked[] {
  const picked = [...files].map((blob) => ({
    blob,
    name: blob.webkitRelativePath || blob.name,
    contained: Boolean(blob.webkitRelativePath),
  }));
  return picked.some(({ contained }) => contained) ? picked.sort(byName) : picked;
}

export function pickedText(name: string, text: string): Picked {
  return { name, blob: new Blob([text]), contained: false };
}

export function byName(a: Picked, b: Picked): number {
  return compareCodePoints(a.name, b.name);
}
