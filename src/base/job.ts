export interface Progress {
  stage: string;
  done: number;
  total: number;
}

/** With `until`, the job cannot go on before that has settled. */
export type Pause = Progress & { until?: Promise<unknown> };

/** Long work that pauses between batches, so that its runner can report progress and cancel. */
export type Job<T> = Generator<Pause, T, void>;

export interface RunOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

const BATCH_SIZE = 512;
const SLICE_MS = 40;

export function* mapInBatches<T, U>(
  stage: string,
  items: readonly T[],
  transform: (item: T, index: number) => U,
): Job<U[]> {
  const results: U[] = [];
  for (let done = 0; done < items.length; done += BATCH_SIZE) {
    yield { stage, done, total: items.length };
    const end = Math.min(done + BATCH_SIZE, items.length);
    for (let index = done; index < end; index++) results.push(transform(items[index] as T, index));
  }
  return results;
}

/** Runs a job to its end without pausing. */
export function finish<T>(job: Job<T>): T {
  for (;;) {
    const step = job.next();
    if (step.done) return step.value;
    if (step.value.until) throw new Error("This job waits, and needs a runner.");
  }
}

/** Lets waiting messages in. A timer would do, but browsers hold one back for four milliseconds. */
function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    port1.onmessage = (): void => {
      port1.close();
      resume();
    };
    port2.postMessage(undefined);
  });
}

/** Runs jobs in short time slices. One runner spans a whole job, so many small jobs share a slice. */
export class Runner {
  readonly #options: RunOptions;
  #sliceEnd = performance.now() + SLICE_MS;

  constructor(options: RunOptions = {}) {
    this.#options = options;
  }

  /** `overall` is reported in place of the job's own progress, for one job among many. */
  async run<T>(job: Job<T>, overall?: Progress): Promise<T> {
    for (;;) {
      this.#options.signal?.throwIfAborted();
      const step = job.next();
      if (step.done) return step.value;
      if (step.value.until) await step.value.until;
      if (performance.now() >= this.#sliceEnd) await this.pause(overall ?? step.value);
    }
  }

  /** For work that waits on promises, and so cannot be a job. It costs nothing within a slice. */
  async pause({ stage, done, total }: Progress): Promise<void> {
    if (performance.now() >= this.#sliceEnd) {
      this.#options.onProgress?.({ stage, done, total });
      await nextTurn();
      this.#sliceEnd = performance.now() + SLICE_MS;
    }
    this.#options.signal?.throwIfAborted();
  }
}
