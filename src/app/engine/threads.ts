/** A worker that is blocked may fail with no event at all. */
const PATIENCE_MS = 5000;

function newWorker(): Worker {
  if (import.meta.env.DEV) return new Worker("/src/app/engine/worker.ts", { type: "module" });
  // The loader of scripts/pack-script.ts put it there.
  const script = document.querySelector<HTMLScriptElement>("#script")?.text ?? "";
  return new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
}

/** Hands `port` to a new worker once that is running. Undefined, with the port untouched, if none will. */
export async function startWorker(port: MessagePort): Promise<Worker | undefined> {
  let worker: Worker | undefined;
  const isRunning = await new Promise<boolean>((resolve) => {
    worker = newWorker();
    worker.onmessage = (): void => resolve(true);
    worker.onerror = (): void => resolve(false);
    setTimeout(() => resolve(false), PATIENCE_MS);
  }).catch(() => false);
  if (isRunning) worker?.postMessage("connect", [port]);
  else worker?.terminate();
  return isRunning ? worker : undefined;
}
