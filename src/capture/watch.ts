// Follows the answer to one call. When a method returns, each whole piece that it was given is in the log.
import { isGatewayError } from "../a2a/call-lines.ts";
import type { JsonNode } from "../json/node.ts";
import { parseJson } from "../json/read.ts";
import type { CallLog } from "./call-log.ts";
import { type Piece, PieceReader } from "./pieces.ts";

/** Of a request, and of an answer with all its pieces, unpacked. Recording takes several times this in memory. */
export const LARGEST_BODY: number = 64 * 1024 * 1024;
export const OVER_THE_LIMIT = "passed the limit of 64 MB";

export interface Listener {
  /** The call was answered with a status of success. */
  accept?(): void;
  /** A piece that is not JSON comes as a JSON string. */
  take?(piece: JsonNode, status: number): void;
  end?(): void;
}

/** No method throws. */
export class Watch {
  /** A call with no place in the log, such as the fetch of a card, writes nothing here. */
  readonly log: CallLog;
  readonly isRecorded: boolean;
  readonly #listener: Listener;
  /** Undefined before the answer begins, and once it is no longer read. */
  #reader: PieceReader | undefined;
  #size = 0;
  #isAnswered = false;
  #hasEnded = false;

  constructor(log: CallLog, isRecorded: boolean, listener: Listener) {
    this.log = log;
    this.isRecorded = isRecorded;
    this.#listener = listener;
  }

  /** How many of the last bytes are not in the log yet, because their piece is unfinished. */
  get pending(): number {
    return this.#reader?.pending ?? 0;
  }

  get isReading(): boolean {
    return this.#reader !== undefined;
  }

  head(status: number): void {
    this.#step(() => {
      this.#reader = new PieceReader((piece) => this.#take(piece, status), status >= 300);
      if (status < 300) return this.#listener.accept?.();
      if (!this.isRecorded) return;
      this.log.add({ status });
      if (isGatewayError(status))
        this.log.addFault(`The HTTP status ${status} does not tell whether the agent did the work.`);
    });
  }

  /** The bytes are kept, so their owner must not change them. */
  chunk(bytes: Uint8Array): void {
    this.#size += bytes.length;
    if (this.#size > LARGEST_BODY)
      this.giveUp(`The answer ${OVER_THE_LIMIT}, and was not recorded from there on.`);
    else this.#step(() => this.#reader?.read(bytes));
  }

  /** `fault` says why the answer stopped short. */
  end(fault?: string): void {
    if (this.#hasEnded) return;
    this.#step(() => {
      this.#reader?.end();
      const lack = fault ?? (this.#isAnswered ? undefined : "The answer held no JSON and no event.");
      if (lack && this.isRecorded) this.log.addFault(lack);
      this.#listener.end?.();
    });
    this.#hasEnded = true;
    this.#reader = undefined;
  }

  /** Ends without reading the unfinished piece. */
  giveUp(fault: string | undefined): void {
    this.#reader = undefined;
    this.end(fault);
  }

  /** The caller stopped reading, which is no fault once it has had an answer. */
  leave(): void {
    if (!this.#isAnswered) this.#step(() => this.#reader?.end());
    this.giveUp(this.#isAnswered ? undefined : "The caller stopped waiting for it.");
  }

  #take(piece: Piece, status: number): void {
    this.#isAnswered = true;
    const isText = typeof piece === "string";
    this.#listener.take?.(isText ? parseJson(JSON.stringify(piece)) : piece, status);
    if (isText && this.isRecorded && status < 300 && /^[{[]/.test(piece))
      this.log.addFault(
        "A piece of the answer is not readable JSON. It is in the log as text, and in no exchange.",
      );
  }

  #step(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.log.lose(error);
    }
    this.log.flush();
  }
}
