// Shared by the parts of the benchmark: a scratch folder, a stopwatch for commands, and tables.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const RUNS = Number(process.env.RUNS ?? 3);

export const scratch = mkdtempSync(join(tmpdir(), "caseverify-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function saved({ name, bytes }, folder = "") {
  const path = join(scratch, folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytes);
  return path;
}

export const quantile = (values, share) =>
  [...values].sort((a, b) => a - b)[Math.ceil(values.length * share) - 1];

/** The median of each figure of each measurement. They take turns, so that a slow spell falls on all alike. */
export async function medians(measurements, runs = RUNS) {
  const rounds = [];
  for (let run = 0; run < runs; run++) {
    const round = {};
    for (const [name, measure] of Object.entries(measurements)) round[name] = await measure();
    rounds.push(round);
  }
  const middle = (name) =>
    Object.keys(rounds[0][name]).map((figure) => [
      figure,
      quantile(
        rounds.map((round) => round[name][figure]),
        0.5,
      ),
    ]);
  return Object.fromEntries(
    Object.keys(measurements).map((name) => [name, Object.fromEntries(middle(name))]),
  );
}

// Node cannot ask for a child's peak memory, and Python can.
const STOPWATCH = `
import json, resource, subprocess, sys, time
start = time.perf_counter()
output = subprocess.run(sys.argv[1:], capture_output=True).stdout
ms = (time.perf_counter() - start) * 1000
used = resource.getrusage(resource.RUSAGE_CHILDREN)
cpu = (used.ru_utime + used.ru_stime) * 1000
peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps({"ms": ms, "cpu": cpu, "peak": peak, "output": (output[:2000] + output[-2000:]).decode(errors="replace")}))`;

/** From start to exit. A run that does not print `expected` measured the wrong thing. */
export function timed(expected, ...command) {
  const { ms, cpu, peak, output } = JSON.parse(execFileSync("python3", ["-c", STOPWATCH, ...command]));
  if (!output.includes(expected))
    throw new Error(`${command.join(" ")} did not print ${expected}:\n${output}`);
  return { ms, cpu, peak };
}

export const commandLine = (expected, ...args) =>
  timed(expected, process.execPath, "dist/cli.js", "verify", ...args);

export const time = (ms) =>
  ms < 1 ? `${(ms * 1000).toFixed(0)} µs` : ms < 1000 ? `${ms.toFixed(0)} ms` : `${(ms / 1000).toFixed(2)} s`;
export const size = (bytes) =>
  bytes < 1e6 ? `${(bytes / 1e3).toFixed(0)} kB` : `${(bytes / 1e6).toFixed(bytes < 1e7 ? 2 : 0)} MB`;
export const times = (ratio) => `${ratio.toFixed(1)}×`;

/** Prints a Markdown table's heading, and returns what prints each row as it is measured. */
export function table(title, ...columns) {
  const row = (...cells) => console.log(`| ${cells.map((cell) => cell.toLocaleString("en")).join(" | ")} |`);
  console.log(`\n### ${title}\n`);
  row(...columns);
  row(...columns.map(() => "---"));
  return row;
}
