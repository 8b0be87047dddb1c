// A queue too long to keep in memory is decided in real threads.
import { spawnSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { expect, test } from "vitest";
import { dispute, disputes } from "../../fixtures/disputes.ts";
import { folderWith } from "../../fixtures/outside.ts";
import { threadsRunning } from "../../src/node/threads.ts";
import { CLI } from "../support/command.ts";

const COPIES = [1, 2, 3];
const TELL_OF_THREADS = "data:text/javascript,process.on('worker',()=>console.error('a thread'))";

test.runIf(availableParallelism() > 1)("every lab dispute gets its decision from a thread", () => {
  const names = Object.keys(disputes).filter((name) => name.startsWith("lab/"));
  const inFolder = (folder) => (file) => ({ ...file, name: `${folder}/${file.name}` });
  // Each copy has other white space at its end, and together they have over 100 MB.
  const padded = (copy) => (file) =>
    file.name.endsWith(".json")
      ? { ...file, bytes: Buffer.concat([file.bytes, Buffer.alloc(1_900_000 + copy, " ")]) }
      : file;
  const all = names.map(dispute);
  const folder = folderWith(
    ...COPIES.flatMap((copy) =>
      all.flatMap(({ files }) => files.map(padded(copy)).map(inFolder(`in/${copy}`))),
    ),
    ...all.flatMap(({ manifest, profile, rulebook }, index) =>
      [manifest, profile, rulebook].map(inFolder(`ours/${index}`)),
    ),
  );
  const { stdout, stderr } = spawnSync(
    process.execPath,
    ["--import", TELL_OF_THREADS, CLI, "verify", "in", "--trust", "ours", "--json", "--no-audit"],
    { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 },
  );
  expect(stderr).toContain("a thread");
  const { results, errors } = JSON.parse(stdout);
  expect(errors).toEqual([]);
  const found = results.map(({ inputs, decision, reason_codes }) => [inputs[0], decision, reason_codes]);
  const expected = COPIES.flatMap((copy) =>
    names.map((name) => [
      `in/${copy}/${name}/delivery/bundle.json`,
      disputes[name].decision,
      disputes[name].reason_codes,
    ]),
  );
  expect(found.sort()).toEqual(expected.sort());
});

test("a thread that fails ends the run with its error", async () => {
  const failing = threadsRunning(new URL("data:text/javascript,throw new Error('out of order')"), 2);
  const tasks = [1, 2, 3].map((task) => ({ task, lookUps: {} }));
  await expect(failing({}, tasks).next()).rejects.toThrow("out of order");
});

test("so does a look-up that fails", async () => {
  const asking = `import {parentPort} from "node:worker_threads";
    parentPort.on("message", () => parentPort.postMessage({ lookUp: "files", args: [] }))`;
  const threads = threadsRunning(new URL(`data:text/javascript,${asking}`), 1);
  const files = () => {
    throw new Error("no index");
  };
  await expect(threads({}, [{ task: 1, lookUps: { files } }]).next()).rejects.toThrow("no index");
});
