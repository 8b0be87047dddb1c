// Past a limit, the command line refuses with a message, inside a cap on memory and on time.
import { spawnSync } from "node:child_process";
import { truncateSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { renamed, zipFile } from "../../fixtures/archives.ts";
import { textFile } from "../../fixtures/cases.ts";
import { folderWith } from "../../fixtures/outside.ts";
import { CLI } from "../support/command.ts";

const CAPS = { heapMegabytes: 384, peakMegabytes: 1024, seconds: 60 };
const REPORT_PEAK =
  "data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))";

function expectRefusal(path, message) {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [`--max-old-space-size=${CAPS.heapMegabytes}`, "--import", REPORT_PEAK, CLI, "verify", path, "--json"],
    { encoding: "utf8", timeout: CAPS.seconds * 1000, maxBuffer: 1 << 28 },
  );
  expect(status, stderr).toBe(2);
  expect(JSON.parse(stdout)).toMatchObject({
    results: [],
    errors: [{ message: expect.stringContaining(message) }],
  });
  expect(Number(/peak (\d+)\s*$/.exec(stderr)[1]) / 1024).toBeLessThan(CAPS.peakMegabytes);
}

const repeated = (item, times) => `${item},`.repeat(times - 1) + item;
const numbered = (times, item) => Array.from({ length: times }, (_, number) => item(number));
const json = (text) => textFile("evidence.json", text);
const event = (members) =>
  `{"event_id":"e","case_id":"c","event_type":"t","sequence":1,"event_hash":"${"0".repeat(64)}",${members}}`;

/** ZIP writers stop at 65,535 entries unless they are asked for ZIP64, so two archives share the count. */
function manyFiles() {
  const half = zipFile(
    "a.zip",
    numbered(50_001, (number) => textFile(`__MACOSX/${number}`, "")),
    { level: 0 },
  );
  return zipFile("all.zip", [half, renamed("b.zip", half)]);
}

test.each([
  ["256 levels", () => json("[".repeat(10_000_000))],
  ["250,000 events", () => json(`{"events":[${repeated("{}", 250_001)}]}`)],
  ["250,000 events", () => json(`${event('"x":0')}\n`.repeat(250_001))],
  ["500,000 exchanges", () => json(`{"events":[],"a2a_exchanges":[${repeated("{}", 500_001)}]}`)],
  [
    "1,000,000 links",
    () => json(`{"events":[${event(`"predecessor_event_ids":[${repeated('""', 1_000_001)}]`)}]}`),
  ],
  ["2,000,000 items", () => json(`{"events":[${repeated("{}", 20_000_000)}]}`)],
  ["64,000,000 names and values", () => json(`[${repeated("0", 70_000_000)}]`)],
  ["1,000,000 different member names", () => json(`{${numbered(1_000_001, (number) => `"${number}":0`)}}`)],
  [
    "512 MB",
    () => ({ name: "bomb.gz", bytes: Buffer.concat(Array(2000).fill(gzipSync(Buffer.alloc(1 << 20)))) }),
  ],
  ["100,000 files", manyFiles],
])("more than %s", (limit, make) => {
  const file = make();
  expectRefusal(join(folderWith(file), file.name), `limit of ${limit}`);
});

test("a file of more than 512 MB is refused unread", () => {
  const path = join(folderWith(json("")), "evidence.json");
  truncateSync(path, 3 * 1024 ** 3);
  expectRefusal(path, "limit of 512 MB");
});
