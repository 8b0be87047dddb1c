// Inputs whose cost could grow with the square of their size, each at two sizes.
import { zipFile } from "../fixtures/archives.ts";
import { jsonFile, textFile, textOf } from "../fixtures/cases.ts";
import { largeCase } from "../fixtures/large-case.ts";
import { REFUSED_SHAPES, VERIFIED_SHAPES } from "../fixtures/lopsided-cases.ts";
import { commandLine, medians, saved, size, table, time, times } from "./measure.ts";

const STEP = 5;
const USUAL_COUNT = 50_000;
/** The audit runs unasked up to this many exchanges. */
const AUDITED_COUNT = 5000;

function casesInTwoFiles(count) {
  const files = Array.from({ length: count }, (_, number) => {
    const { a2a_exchanges, ...events } = JSON.parse(textOf(largeCase(4, "chain", `case-${number}`).bundle));
    return [
      jsonFile(`case-${number}/events.json`, events),
      jsonFile(`case-${number}/exchanges.json`, { a2a_exchanges }),
    ];
  });
  return zipFile("cases.zip", files.flat());
}

function textLog(lines) {
  const line = (number) => `2026-04-17 09:30:00 INFO request ${number} was answered`.padEnd(99, ".");
  return textFile("server.log", Array.from({ length: lines }, (_, number) => line(number)).join("\n"));
}

const bundles = (shapes, expected) =>
  Object.entries(shapes).map(([name, make]) => ({
    name,
    make,
    expected,
    count: name.includes("exchanges") ? AUDITED_COUNT : USUAL_COUNT,
  }));

/** `expected` is what the JSON report must say near its beginning or its end. */
export const SHAPES = [
  ...bundles(VERIFIED_SHAPES, "REJECTED"),
  ...bundles(REFUSED_SHAPES, "the limit of"),
  {
    name: "cases of two files each in one ZIP",
    make: casesInTwoFiles,
    count: 5000,
    expected: '"errors": []',
  },
  { name: "lines of a text log to skip", make: textLog, count: 200_000, expected: "not JSON" },
];

export async function lopsided() {
  const row = table(
    "Lopsided inputs",
    "Input",
    "File",
    "Command line",
    "Peak memory",
    `Time against 1/${STEP} as many`,
  );
  for (const { name, make, count, expected } of SHAPES) {
    const file = make(count);
    const paths = { small: saved(make(count / STEP), "small"), large: saved(file, "large") };
    const { small, large } = await medians({
      small: () => commandLine(expected, paths.small, "--json"),
      large: () => commandLine(expected, paths.large, "--json"),
    });
    row(
      `${count.toLocaleString("en")} ${name}`,
      size(file.bytes.length),
      time(large.ms),
      size(large.peak),
      times(large.ms / small.ms),
    );
  }
}
