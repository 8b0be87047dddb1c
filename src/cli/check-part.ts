import { InputError } from "../base/input-error.ts";
import { printable } from "../export/terminal.ts";
import { printableJson } from "../json/printable.ts";
import { checkPartAgainst, describePartCheck } from "../seal/check-part.ts";
import { inputsFor } from "../verify/request.ts";
import { sourcesAt } from "./files.ts";
import { TRUST_FLAGS, trustFrom } from "./trust-flags.ts";
import { parseCommandLine } from "./usage.ts";

const EXIT_STATUS = { INCLUDED: 0, REJECTED: 1, UNANCHORED: 3 };

export async function checkPartCommand(args: string[]): Promise<number> {
  const { values, positionals } = parseCommandLine(args, {
    ...TRUST_FLAGS,
    in: { type: "string" },
    json: { type: "boolean" },
  });
  if (positionals.length === 0 || !values.in)
    throw new InputError("Name your part, and the sealed bundle with --in. See caseverify --help.");
  const check = await checkPartAgainst(
    sourcesAt(positionals),
    inputsFor(sourcesAt([values.in]), trustFrom(values)),
  );
  process.stdout.write(
    values.json
      ? printableJson(check)
      : printable([
          [
            `${check.decision}  ${describePartCheck(check)}`,
            ...check.problems.map((problem) => `  ${problem}`),
            ...check.warnings.map((warning) => `  Warning: ${warning}`),
          ],
        ]),
  );
  return EXIT_STATUS[check.decision];
}
