import { type Remote, transfer, wrap } from "comlink";
import type { Engine } from "./engine.ts";
import HashWorker from "./hash-worker.ts?worker&inline";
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
    const { port1, port2 } = new MessageChannel();
    new HashWorker().postMessage(undefined, [port2]);
    void current.takeHelper(transfer(port1, [port1]));
  }
  return current;
}

export function onEngineCrash(listener: (message: string) => void): void {
  crashListener = listener;
}
