import { expose, type Remote, wrap } from "comlink";
import type { Engine } from "./engine.ts";
import { startWorker } from "./threads.ts";

type RemoteEngine = Remote<Engine>;

let current: RemoteEngine | undefined;
let crashListener: (message: string) => void = () => undefined;

/** Started on first use and again after a crash. Questions wait in the message port until it is running. */
export function engine(): RemoteEngine {
  if (!current) {
    const { port1, port2 } = new MessageChannel();
    current = wrap<Engine>(port1);
    void start(current, port2);
  }
  return current;
}

async function start(remote: RemoteEngine, port: MessagePort): Promise<void> {
  const worker = await startWorker(port);
  if (!worker) {
    const { Engine } = await import("./engine.ts");
    expose(new Engine(), port);
    return;
  }
  const crashed = ({ message }: ErrorEvent): void => {
    worker.terminate();
    if (current !== remote) return;
    current = undefined;
    crashListener(message || "the browser stopped it");
  };
  worker.addEventListener("error", crashed);
}

export function onEngineCrash(listener: (message: string) => void): void {
  crashListener = listener;
}
