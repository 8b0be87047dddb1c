import { InputError } from "../base/input-error.ts";
import type { Job } from "../base/job.ts";
import type { InputNote, InputProblem } from "./report.ts";

/** Collects what went wrong or was passed over, so that one bad file never stops the rest. */
export class Diagnostics {
  readonly errors: InputProblem[] = [];
  readonly notes: InputNote[] = [];

  error(input: string, message: string): void {
    this.errors.push({ input, message });
  }

  note(input: string, kind: InputNote["kind"], message: string): void {
    this.notes.push({ input, kind, message });
  }

  /** Takes back what was said of a file, once it has turned out to be of use. */
  withdraw(problems: ReadonlySet<InputProblem | undefined>): void {
    for (const list of [this.errors, this.notes] as InputProblem[][]) {
      let kept = 0;
      for (const problem of list) if (!problems.has(problem)) list[kept++] = problem;
      list.length = kept;
    }
  }

  include(other: Diagnostics): void {
    for (const error of other.errors) this.errors.push(error);
    for (const note of other.notes) this.notes.push(note);
  }

  /** For work that is done whole or not at all. */
  throwFirstError(): void {
    const [error] = this.errors;
    if (error) throw new InputError(error.message, error.input);
  }

  /** Records an input error against `input`. Any other error is ours, and goes on up. */
  record(input: string, error: unknown): undefined {
    if (!(error instanceof InputError)) throw error;
    this.error(error.input ?? input, error.message);
  }

  *attempt<T>(input: string, task: Job<T>): Job<T | undefined> {
    try {
      return yield* task;
    } catch (error) {
      return this.record(input, error);
    }
  }
}
