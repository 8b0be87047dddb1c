const encoder = new TextEncoder();
// A leading U+FEFF inside a JSON string is content, so the decoder must keep it.
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function toUtf8(text: string): Uint8Array<ArrayBuffer> {
  return encoder.encode(text);
}

export function fromUtf8(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

/** Python's string order. JavaScript's own puts U+10000 and above before U+E000. */
export function compareCodePoints(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let at = 0; at < shared; at++) {
    if (a.charCodeAt(at) !== b.charCodeAt(at)) {
      return (a.codePointAt(at) as number) - (b.codePointAt(at) as number);
    }
  }
  return a.length - b.length;
}

/** Characters that show as nothing, pass for a space, reorder text or drive a terminal. */
export const HIDDEN_CHARACTER: RegExp =
  /((?! )[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/gu;

export function codePointName(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;
}

/** Evidence text made safe to show: every hidden character is spelled out. */
export function visible(text: string): string {
  return text.replace(HIDDEN_CHARACTER, (character) => `⟨${codePointName(character)}⟩`);
}

export function truncate(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** A value from the evidence, set off inside one of our sentences. */
export function quote(text: string): string {
  return `“${truncate(text, 80)}”`;
}

export function shortHash(hash: string): string {
  return `${hash.slice(0, 8)}…${hash.slice(-4)}`;
}

/** Groups digits the same way in every locale. */
export function formatNumber(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function count(amount: number, singular: string, plural: string = `${singular}s`): string {
  return `${formatNumber(amount)} ${amount === 1 ? singular : plural}`;
}

/** "a, b and c", or "a, b, c and 4 more" past `most`. */
export function listOf(items: readonly string[], most: number = 3): string {
  const shown =
    items.length > most ? [...items.slice(0, most), `${formatNumber(items.length - most)} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A label as it reads inside a sentence. Acronyms keep their capitals. */
export function inSentence(label: string): string {
  return /^\p{Lu}\p{Ll}/u.test(label) ? label.charAt(0).toLowerCase() + label.slice(1) : label;
}
