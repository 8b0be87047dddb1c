// The answer to one caller, who may leave at any moment.
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { endToEnd, pairsOf } from "./headers.ts";

/** Once the caller has left or been cut off, every method does nothing. */
export class Reply {
  /** Resolves when the answer has gone out, or the connection has closed. */
  readonly closed: Promise<void>;
  readonly #response: ServerResponse;
  readonly #socket: Socket;
  #answer: IncomingMessage | undefined;
  #resume = (): void => {};

  constructor(response: ServerResponse) {
    this.#response = response;
    const { socket } = response.req;
    this.#socket = socket;
    this.closed = new Promise((resolve) => {
      const close = (): void => {
        socket.off("close", close);
        this.#resume();
        resolve();
      };
      response.on("close", close);
      // A response that waits behind another on its connection is never told that it closed.
      socket.on("close", close);
    });
  }

  get isOver(): boolean {
    return this.#socket.destroyed || this.#response.writableEnded;
  }

  /** A stream's headers must not wait for its first event. A document's do, so that it can still be refused. */
  begin(answer: IncomingMessage): void {
    this.#answer = answer;
    const { "content-length": length, "content-type": type = "" } = answer.headers;
    if (this.isOver || length !== undefined || /[/+]json\b/i.test(type)) return;
    this.#writeHead();
    this.#response.flushHeaders();
  }

  /** Resolves when the system has taken the bytes, so that a slow caller slows the agent. */
  async send(chunks: readonly Buffer[]): Promise<void> {
    if (this.isOver || chunks.length === 0) return;
    this.#writeHead();
    await new Promise<void>((resolve) => {
      this.#resume = resolve;
      for (const [index, chunk] of chunks.entries())
        this.#response.write(chunk, () => index === chunks.length - 1 && resolve());
    });
  }

  end(): void {
    if (this.isOver) return;
    this.#writeHead();
    this.#response.addTrailers(pairsOf(this.#answer?.rawTrailers ?? []));
    this.#response.end();
  }

  /** Answers with the proxy's own error. If the agent's answer has begun, the connection is cut instead. */
  fail(status: number, text: string): void {
    if (this.isOver) return;
    if (this.#response.headersSent) this.#response.destroy();
    else this.#response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8" }).end(`${text}\n`);
  }

  #writeHead(): void {
    const answer = this.#answer;
    if (answer && !this.#response.headersSent)
      this.#response.writeHead(answer.statusCode ?? 502, answer.statusMessage, endToEnd(answer).flat());
  }
}
