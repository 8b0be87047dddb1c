// Where a recorder's lines go, and where its faults go.
import type { Step } from "../a2a/step.ts";
import { messageOf } from "../base/input-error.ts";
import { quote } from "../base/text.ts";

type Subject = Pick<Required<Step>, "case_id" | "event_id">;

/** Something that could not be recorded as it was. The case and the event are undefined where they are not known. */
export class RecordingError extends Error {
  override readonly name: string = "RecordingError";
  readonly caseId: string | undefined;
  readonly eventId: string | undefined;

  /** `problem` is a sentence, or an error that becomes the `cause`. */
  constructor(problem: unknown, step: Subject | undefined) {
    const subject = step
      ? `Event ${quote(String(step.event_id))} of case ${quote(String(step.case_id))}: `
      : "";
    super(subject + messageOf(problem), problem instanceof Error ? { cause: problem } : {});
    this.caseId = step?.case_id;
    this.eventId = step?.event_id;
  }
}

export class Sink {
  readonly #write: (lines: string) => unknown;
  readonly #onError: (error: RecordingError) => void;

  constructor(write: (lines: string) => unknown, onError: (error: RecordingError) => void) {
    this.#write = write;
    this.#onError = onError;
  }

  /** Throws if the lines were not written. A `write` that fails later is reported. */
  write(lines: string, step: Subject | undefined): void {
    Promise.resolve(this.#write(lines)).catch((error: unknown) => this.report(error, step));
  }

  report(problem: unknown, step?: Subject): undefined {
    try {
      this.#onError(new RecordingError(problem, step));
    } catch {
      // An error thrown by `onError` itself must not reach the agent either.
    }
  }

  /** Runs recording code, and keeps its errors from reaching the agent. */
  guard<T>(work: () => T, step?: Subject): T | undefined {
    try {
      return work();
    } catch (error) {
      return this.report(error, step);
    }
  }
}
