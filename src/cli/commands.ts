import { InputError } from "../base/input-error.ts";
import { quote, visible } from "../base/text.ts";
import { TOOL } from "../base/tool.ts";
import { terminalErrors } from "../export/terminal.ts";
import { printableJson } from "../json/printable.ts";
import { reportOfError } from "../report/failed-run.ts";
import { checkPartCommand } from "./check-part.ts";
import { confirmCommand } from "./confirm.ts";
import { recordCommand } from "./record.ts";
import { sealCommand } from "./seal.ts";
import { keygenCommand, signCommand } from "./signing.ts";
import { stampCommand } from "./stamp.ts";
import { suggestCommand } from "./suggest.ts";
import { USAGE } from "./usage.ts";
import { verifyCommand } from "./verify.ts";
import { openWorkbench, serveCommand } from "./workbench.ts";

type Command = (args: string[]) => Promise<number>;

const COMMANDS: ReadonlyMap<string, Command> = new Map([
  ["verify", verifyCommand],
  ["suggest", suggestCommand],
  ["record", recordCommand],
  ["seal", sealCommand],
  ["check-part", checkPartCommand],
  ["confirm", confirmCommand],
  ["keygen", keygenCommand],
  ["sign", signCommand],
  ["stamp", stampCommand],
  ["serve", serveCommand],
]);

/** Returns the exit status. */
export function runCommandLine(args: string[]): Promise<number> {
  return run(args).catch((error: unknown) => fail(error, args.includes("--json")));
}

async function run([name, ...args]: string[]): Promise<number> {
  if (name === undefined) return await openWorkbench();
  if (name === "help" || [name, ...args].some((arg) => arg === "--help" || arg === "-h")) return print(USAGE);
  if (name === "--version") return print(`${TOOL.name} ${TOOL.version} (build ${TOOL.build})\n`);
  const command = COMMANDS.get(name);
  if (!command) throw new InputError(`There is no command ${quote(name)}. See caseverify --help.`);
  return await command(args);
}

function print(text: string): number {
  process.stdout.write(text);
  return 0;
}

/** A fault in CaseVerify also exits with status 2, because status 1 would mean that the evidence was rejected. */
function fail(error: unknown, isJson: boolean): number {
  if (!(error instanceof InputError) && error instanceof Error) {
    process.stderr.write(`${(error.stack ?? "").split("\n").map(visible).join("\n")}\n`);
  }
  const report = reportOfError(
    error instanceof InputError ? error : new InputError(`CaseVerify itself failed: ${String(error)}`),
  );
  if (isJson) process.stdout.write(printableJson(report));
  process.stderr.write(terminalErrors(report));
  return 2;
}
