/** For a decoder that throws on input that it cannot read. Undefined if it throws. */
export function attempt<T>(decode: () => T): T | undefined {
  try {
    return decode();
  } catch {
    return undefined;
  }
}
