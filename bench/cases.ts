// One case, from 4 to 100,000 events: page, command line, baseline and floor on the same files.
import { execFileSync } from "node:child_process";
import { closeSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { largeCase, PROFILE_PATH } from "../fixtures/large-case.ts";
import { commandLine, medians, saved, scratch, size, table, time, timed, times } from "./measure.ts";
import { pageRun } from "./page.ts";

const SIZES = [4, 100, 1000, 10_000, 20_000, 100_000];

export function caseOnDisk(events, shape) {
  const canonical = join(scratch, "canonical.txt");
  const log = openSync(canonical, "w");
  const { bundle, manifest, root } = largeCase(events, shape, "case-large", (text) =>
    writeSync(log, `${text}\n`),
  );
  closeSync(log);
  const decision = shape === "failing" ? "REJECTED" : "SUPPORTED";
  return {
    root,
    decision,
    canonical,
    bytes: bundle.bytes.length,
    bundle: saved(bundle),
    manifest: saved(manifest),
  };
}

function ours({ bundle, manifest, decision }) {
  return {
    page: () => pageRun({ evidence: [bundle], trust: [manifest] }, decision),
    cli: () => commandLine(decision, bundle, "--manifest", manifest),
  };
}

async function compared(events) {
  const files = caseOnDisk(events, "chain");
  const { bundle, manifest, canonical, root } = files;
  const figures = await medians({
    ...ours(files),
    baseline: () =>
      timed(
        root,
        "python3",
        "src/review/kit/reference_verifier.py",
        "--codes-only",
        PROFILE_PATH,
        bundle,
        manifest,
      ),
    floor: () => ({ ms: Number(execFileSync(process.execPath, ["bench/floor.js", bundle, canonical])) }),
    audited: () => commandLine("Protocol audit", bundle, "--manifest", manifest, "--audit-large"),
  });
  return { ...figures, bytes: files.bytes };
}

export async function cases() {
  const chains = new Map();
  const row = table(
    "One case",
    "Events",
    "File",
    "Page",
    "Command line",
    "Baseline",
    "Floor",
    "Command line with the audit",
  );
  for (const events of SIZES) {
    const figures = await compared(events);
    const { page, cli, baseline, floor, audited, bytes } = figures;
    const against = ({ ms }) => (events < 10_000 ? time(ms) : `${time(ms)} (${times(baseline.ms / ms)})`);
    chains.set(events, figures);
    row(
      events,
      size(bytes),
      against(page),
      against(cli),
      time(baseline.ms),
      time(floor.ms),
      against(audited),
    );
  }

  const largest = chains.get(100_000);
  const memory = table(
    "Peak memory at 100,000 events",
    "Process",
    "Peak",
    "Times the file",
    "Peak with 4 events",
  );
  for (const [name, label] of Object.entries({ page: "Page", cli: "Command line", baseline: "Baseline" }))
    memory(
      label,
      size(largest[name].peak),
      times(largest[name].peak / largest.bytes),
      size(chains.get(4)[name].peak),
    );

  const growth = table(
    "From 10,000 to 100,000 events",
    "Shape",
    "Page time",
    "Page memory",
    "Command line time",
    "Command line memory",
  );
  for (const shape of ["chain", "fan-in", "failing"]) {
    const measured = (events) =>
      shape === "chain" ? chains.get(events) : medians(ours(caseOnDisk(events, shape)));
    const [small, large] = [await measured(10_000), await measured(100_000)];
    const grown = (name) => [
      `${times(large[name].ms / small[name].ms)} to ${time(large[name].ms)}`,
      `${times(large[name].peak / small[name].peak)} to ${size(large[name].peak)}`,
    ];
    growth(shape, ...grown("page"), ...grown("cli"));
  }
}
