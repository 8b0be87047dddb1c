// Spelled out because Node releases disagree on what TextDecoder("windows-1252") does with them.
const BYTES_80_TO_9F = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

export function fromWindows1252(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => BYTES_80_TO_9F[byte - 0x80] ?? String.fromCharCode(byte)).join("");
}

/** The bytes that Windows-1252 or Latin-1 would show as this text, if there are any. */
export function toWindows1252(text: string): Uint8Array | undefined {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) {
    const special = BYTES_80_TO_9F.indexOf(text.charAt(at));
    const code = special >= 0 ? special + 0x80 : text.charCodeAt(at);
    if (code > 0xff) return undefined;
    bytes[at] = code;
  }
  return bytes;
}
