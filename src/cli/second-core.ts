import { availableParallelism } from "node:os";
import { type Transferable, Worker } from "node:worker_threads";
import { connectHashHelper } from "../crypto/helper-thread.ts";
import { takeHashHelper } from "../crypto/sha256.ts";
import type { Source } from "../intake/files.ts";

const WORTH_A_THREAD = 8_000_000;

/** Runs `work` with a second thread to hash on, if the input is large and there is a core for it. */
export async function withSecondCore<T>(sources: readonly Source[], work: () => Promise<T>): Promise<T> {
  if (availableParallelism() < 2 || !sources.some(({ size }) => size > WORTH_A_THREAD)) return await work();
  const { port1, port2 } = new MessageChannel();
  const worker = new Worker(new URL("./hash-worker.js", import.meta.url), {
    workerData: port2,
    transferList: [port2 as unknown as Transferable],
  });
  // Without it the work is only slower.
  worker.on("error", () => takeHashHelper(undefined));
  void connectHashHelper(port1);
  try {
    return await work();
  } finally {
    takeHashHelper(undefined);
    port1.close();
    await worker.terminate();
  }
}
