/** A worker that is blocked may fail with no event at all. */
const PATIENCE_MS = 5000;

function newWorker(): Worker {
  if (import.meta.env.DEV) return new Worker("/src/app/engine/worker.ts", { type: "module" });
  const script = document.querySelector("script")?.text ?? "";
  return new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
}

/** Hands `line` to a new worker once that is running. Undefined, with the line untouched, if none will. */
export async function startWorker(line: MessagePort): Promise<Worker | undefined> {
  let worker: Worker | undefined;
  const isRunning = await new Promise<boolean>((resolve) => {
    worker = newWorker();
    worker.onmessage = (): void => resolve(true);
    worker.onerror = (): void => resolve(false);
    setTimeout(() => resolve(false), PATIENCE_MS);
  }).catch(() => false);
  if (isRunning) worker?.postMessage("connect", [line]);
  else worker?.terminate();
  return isRunning ? worker : undefined;
}
