export interface Progress {
  stage: string;
  done: number;
  total: number;
}

/** SHA-256 as 64 lower-case hex digits. */
export type Hasher = (bytes: Uint8Array) => string;

/**
 * Long work that pauses between batches, so that its runner can report progress and cancel.
 * Each `yield` evaluates to the runner's hasher, if it was given one.
 */
export type Job<T> = Generator<Progress, T, Hasher | undefined>;

export interface RunOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** The platform's own SHA-256, used for files and long lists in place of the portable one. */
  hasher?: Hasher;
}

const BATCH_SIZE = 512;
/** A click may take several questions to the worker, and each waits for the end of a slice. */
const SLICE_MS = 10;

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
export function finish<T>(job: Job<T>, hasher?: Hasher): T {
  for (;;) {
    const step = job.next(hasher);
    if (step.done) return step.value;
  }
}

/** Gives the event loop a turn. `setTimeout` would too, but browsers delay it by four milliseconds. */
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

/** Runs jobs in short time slices. Use one runner for a whole run, so that small jobs share a slice. */
export class Runner {
  readonly #options: RunOptions;
  #sliceEnd = performance.now() + SLICE_MS;

  constructor(options: RunOptions = {}) {
    this.#options = options;
  }

  get hasher(): Hasher | undefined {
    return this.#options.hasher;
  }

  /** `overall` is reported in place of the job's own progress, for one job among many. */
  async run<T>(job: Job<T>, overall?: Progress): Promise<T> {
    for (;;) {
      this.#options.signal?.throwIfAborted();
      const step = job.next(this.hasher);
      if (step.done) return step.value;
      if (performance.now() >= this.#sliceEnd) await this.pause(overall ?? step.value);
    }
  }

  /** Pauses if the time slice is used up. Async code, which cannot be a job, calls this itself. */
  async pause({ stage, done, total }: Progress): Promise<void> {
    if (performance.now() >= this.#sliceEnd) {
      this.#options.onProgress?.({ stage, done, total });
      await nextTurn();
      this.#sliceEnd = performance.now() + SLICE_MS;
    }
    this.#options.signal?.throwIfAborted();
  }
}
