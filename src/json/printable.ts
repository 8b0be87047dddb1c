import { HIDDEN_CHARACTER } from "../base/text.ts";
import { escapedUnit } from "./canonical.ts";

/** `JSON.stringify` has escaped the controls below the space, so only these runs can hold a hidden character. */
const BEYOND_ASCII = /[\x7f-\uffff]+/g;

/** JSON that is also safe to print: hidden characters are written as escapes, and read back the same. */
export function printableJson(value: unknown): string {
  const escaped = (character: string): string => character.replace(/[\s\S]/g, escapedUnit);
  const text = JSON.stringify(value, null, 2);
  return `${text.replace(BEYOND_ASCII, (run) => run.replace(HIDDEN_CHARACTER, escaped))}\n`;
}
