import { HIDDEN_CHARACTER } from "../base/text.ts";
import { escapedUnit } from "./canonical.ts";

/** JSON that is also safe to print: hidden characters are written as escapes, and read back the same. */
export function printableJson(value: unknown): string {
  const escaped = (character: string): string =>
    character === "\n" ? character : character.replace(/[\s\S]/g, escapedUnit);
  return `${JSON.stringify(value, null, 2).replace(HIDDEN_CHARACTER, escaped)}\n`;
}
