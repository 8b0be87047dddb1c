// The audit of a HAR as it grows.
import { readdirSync, readFileSync } from "node:fs";
import { textFile } from "../fixtures/cases.ts";
import { commandLine, medians, saved, size, table, time } from "./measure.ts";

const captured = readdirSync("fixtures/a2a")
  .filter((name) => name.endsWith(".har"))
  .flatMap((name) => JSON.parse(readFileSync(`fixtures/a2a/${name}`, "utf8")).log.entries);

/** All the captured vectors over and over, each round with ids of its own and ten minutes later. */
function harOf(length) {
  const entries = Array.from({ length }, (_, index) => {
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

export async function traffic() {
  const row = table("Captured traffic", "HAR entries", "File", "Command line");
  for (const entries of [1000, 10_000, 40_000]) {
    const file = textFile("capture.har", harOf(entries));
    const path = saved(file);
    const { cli } = await medians({
      cli: () => commandLine("FAULTS OBSERVED", path),
    });
    row(entries, size(file.bytes.length), time(cli.ms));
  }
}
