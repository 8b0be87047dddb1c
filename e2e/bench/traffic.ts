// How long the built command line takes to audit a HAR, start-up included, as the HAR grows.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";

const RUNS = 5;

const captured = readdirSync("fixtures/a2a")
  .filter((name) => name.endsWith(".har"))
  .flatMap((name) => JSON.parse(readFileSync(`fixtures/a2a/${name}`, "utf8")).log.entries);

/** All the captured vectors over and over, each round with ids of its own and ten minutes later. */
function harOf(size) {
  const entries = Array.from({ length: size }, (_, index) => {
    const round = Math.floor(index / captured.length);
    const entry = captured[index % captured.length];
    const startedDateTime = new Date(Date.parse(entry.startedDateTime) + round * 600_000).toISOString();
    return JSON.stringify({ ...entry, startedDateTime }).replace(
      /[0-9a-f]{8}(?=-[0-9a-f]{4}-)/g,
      round.toString(16).padStart(8, "0"),
    );
  });
  return `{"log":{"entries":[${entries.join()}]}}`;
}

const folder = mkdtempSync(join(tmpdir(), "caseverify-bench-"));
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}, median of ${RUNS}`);
for (const size of [1000, 10_000, 20_000, 40_000]) {
  const [path, har] = [join(folder, "capture.har"), harOf(size)];
  writeFileSync(path, har);
  const times = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    const { status, stdout } = spawnSync(process.execPath, ["dist/cli.js", "verify", path], {
      encoding: "utf8",
    });
    if (status !== 1 || !stdout.includes(`${size.toLocaleString("en")} entries`))
      throw new Error(`The audit failed: ${stdout}`);
    return performance.now() - start;
  }).sort((a, b) => a - b);
  console.log(
    `${size} entries, ${(har.length / 1e6).toFixed(1)} MB: ${(times[RUNS >> 1] / 1000).toFixed(2)} s`,
  );
}
rmSync(folder, { recursive: true });
