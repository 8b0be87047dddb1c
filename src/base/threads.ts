// What portable code needs of other threads. All that passes between threads must survive `structuredClone`.

/** What a task's thread may ask of the thread that gave it the task. It waits for each answer. */
export type LookUps = Record<string, (...args: never[]) => unknown>;

/** What each thread runs. It gets `setup` once, and then does one task at a time. */
export type ThreadProgram = (setup: never) => (task: never, lookUps: never) => unknown;

/** Shares the tasks among threads, a few at a time, and yields the answers in the order of the tasks. */
export type InThreads = (
  setup: unknown,
  tasks: Iterable<{ task: unknown; lookUps: LookUps }>,
) => AsyncGenerator<unknown, undefined>;
