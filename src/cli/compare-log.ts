// What check-part and confirm share: each compares a party's own log with sealed cases.

import { type Line, printable } from "../export/terminal.ts";
import type { Source } from "../intake/files.ts";
import { printableJson } from "../json/printable.ts";
import { nodeHasher } from "../node/hasher.ts";
import type { OwnLogChoices } from "../seal/own-log.ts";
import type { VerificationInputs } from "../verify/inputs.ts";
import { inputsFor, type Trust } from "../verify/request.ts";
import { sourcesAt } from "./files.ts";
import { withProgress } from "./progress.ts";
import type { Parsed } from "./usage.ts";

export const COMPARE_FLAGS = {
  in: { type: "string", multiple: true },
  party: { type: "string" },
  json: { type: "boolean" },
} as const;

type Flags = Parsed<typeof COMPARE_FLAGS>["values"];

export function compareLog<Found>(
  logs: readonly string[],
  { in: sealed = [], party }: Flags,
  trust: Trust<Source>,
  compare: (logs: Source[], sealed: VerificationInputs, choices: OwnLogChoices) => Promise<Found>,
): Promise<Found> {
  return withProgress((options) =>
    compare(sourcesAt(logs), inputsFor(sourcesAt(sealed), trust), { ...options, hasher: nodeHasher, party }),
  );
}

export function printFound({ json }: Flags, found: unknown, blocks: readonly (readonly Line[])[]): void {
  process.stdout.write(json ? printableJson(found) : printable(blocks));
}
