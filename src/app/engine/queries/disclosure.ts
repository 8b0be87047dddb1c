import { fileNamePart } from "../../../base/file-name.ts";
import { messageOf } from "../../../base/input-error.ts";
import { fromUtf8 } from "../../../base/text.ts";
import { writeDisclosure } from "../../../evidence/case/write/disclosure.ts";
import type { OpenResults } from "../open-results.ts";

export function disclosure(
  open: OpenResults,
  id: string,
  keys: string[],
): { keys: string[] } & ({ name: string; text: string; holdsCredentials: boolean } | { problem: string }) {
  const verified = open.case(id);
  try {
    const { bytes, holdsCredentials } = writeDisclosure(verified, keys);
    return {
      keys,
      name: `${fileNamePart(verified.result.subject)}.disclosure.json`,
      text: fromUtf8(bytes),
      holdsCredentials,
    };
  } catch (error) {
    return { keys, problem: messageOf(error) };
  }
}
