import { type Remote, wrap } from "comlink";
import type { Engine } from "./engine.ts";
import EngineWorker from "./worker.ts?worker&inline";

type RemoteEngine = Remote<Engine>;

let current: RemoteEngine | undefined;
let crashListener: (message: string) => void = () => undefined;

/** The worker, started on first use and again after a crash. */
export function engine(): RemoteEngine {
  if (!current) {
    const worker = new EngineWorker();
    worker.addEventListener("error", ({ message }) => {
      worker.terminate();
      current = undefined;
      crashListener(message || "the browser stopped it or did not let it start");
    });
    current = wrap<Engine>(worker);
  }
  return current;
}

export function onEngineCrash(listener: (message: string) => void): void {
  crashListener = listener;
}
