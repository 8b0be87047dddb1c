// Node's threads. A look-up blocks its thread until it is answered, because the code that asks cannot await.
import {
  MessageChannel,
  type MessagePort,
  parentPort,
  receiveMessageOnPort,
  Worker,
  workerData,
} from "node:worker_threads";
import type { InThreads, LookUps, ThreadProgram } from "../base/threads.ts";

const TASKS_AHEAD_PER_THREAD = 16;

interface Start {
  setup: unknown;
  replies: MessagePort;
  /** Counts the replies, so that the thread can sleep until the next. */
  signal: Int32Array;
}

type FromThread = { answer: unknown } | { lookUp: string; args: never[] };

/** `script` must call `serveTasks`. */
export function threadsRunning(script: URL, count: number): InThreads {
  return async function* (setup, tasks): ReturnType<InThreads> {
    const threads = Array.from({ length: count }, () => new Thread(script, setup));
    const ahead: Promise<unknown>[] = [];
    try {
      for (const { task, lookUps } of tasks) {
        const answer = threads.reduce((a, b) => (b.load < a.load ? b : a)).run(task, lookUps);
        // A failure is met when its turn comes.
        answer.catch(() => undefined);
        if (ahead.push(answer) === count * TASKS_AHEAD_PER_THREAD) yield ahead.shift();
      }
      yield* ahead;
    } finally {
      await Promise.all(threads.map((thread) => thread.stop()));
    }
  };
}

class Thread {
  readonly #worker: Worker;
  /** Its tasks in order. It is working on the first. */
  readonly #waiting: {
    lookUps: LookUps;
    resolve: (answer: unknown) => void;
    reject: (error: unknown) => void;
  }[] = [];
  #failure: unknown;

  constructor(script: URL, setup: unknown) {
    const { port1: replying, port2: replies } = new MessageChannel();
    const signal = new Int32Array(new SharedArrayBuffer(4));
    const start: Start = { setup, replies, signal };
    this.#worker = new Worker(script, { workerData: start, transferList: [replies] });
    this.#worker.on("message", (message: FromThread) => {
      if ("answer" in message) return this.#waiting.shift()?.resolve(message.answer);
      try {
        const lookUp = this.#waiting[0]?.lookUps[message.lookUp] as LookUps[string];
        replying.postMessage(lookUp(...message.args));
      } catch (error) {
        this.#fail(error);
      }
      Atomics.add(signal, 0, 1);
      Atomics.notify(signal, 0);
    });
    // Answers are matched to tasks by their order, so none counts after one is lost.
    for (const event of ["error", "messageerror"]) this.#worker.on(event, (error) => this.#fail(error));
  }

  #fail(error: unknown): void {
    this.#failure = error;
    for (const { reject } of this.#waiting.splice(0)) reject(error);
  }

  get load(): number {
    return this.#waiting.length;
  }

  run(task: unknown, lookUps: LookUps): Promise<unknown> {
    if (this.#failure) return Promise.reject(this.#failure);
    this.#worker.postMessage(task);
    return new Promise((resolve, reject) => this.#waiting.push({ lookUps, resolve, reject }));
  }

  stop(): Promise<number> {
    return this.#worker.terminate();
  }
}

export function serveTasks(program: ThreadProgram): void {
  const { setup, replies, signal }: Start = workerData;
  const send = (message: FromThread): void => parentPort?.postMessage(message);
  const asking =
    (lookUp: string) =>
    (...args: never[]): unknown => {
      send({ lookUp, args });
      // Only a message is a reply. The signal for the last one may come late.
      for (;;) {
        const seen = Atomics.load(signal, 0);
        const reply = receiveMessageOnPort(replies);
        if (reply) return reply.message;
        Atomics.wait(signal, 0, seen);
      }
    };
  const lookUps = new Proxy({}, { get: (_, name: string) => asking(name) });
  const answerTo = program(setup as never);
  parentPort?.on("messageerror", (error) => {
    throw error;
  });
  parentPort?.on("message", (task: unknown) => send({ answer: answerTo(task as never, lookUps as never) }));
}
