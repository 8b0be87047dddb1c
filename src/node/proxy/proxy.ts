// A reverse proxy that records an agent in any language. Neither end is given anything that is not in the log yet.
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { Duplex } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../base/input-error.ts";
import type { Observer } from "../../capture/observer.ts";
import { requestOf, VALIDATORS } from "../../capture/request.ts";
import type { Watch } from "../../capture/watch.ts";
import { headersForAgent, withReadableEncodings } from "./headers.ts";
import { chunksOf, loggedBody } from "./logged-body.ts";
import { Reply } from "./reply.ts";
import { type RequestBody, readAhead } from "./request-body.ts";
import { LARGEST_HEAD, Upstream } from "./upstream.ts";
import { tunnel, UpgradingOnlyToWebSocket } from "./websocket.ts";

/** How long the agent's answer is awaited after its caller has left. */
const ABANDONED_MS = 60 * 60_000;

const SERVER = {
  IncomingMessage: UpgradingOnlyToWebSocket,
  maxHeaderSize: LARGEST_HEAD,
  // A slow upload is for the agent to refuse.
  requestTimeout: 0,
  // Longer than the 60 seconds for which load balancers commonly keep an idle connection.
  keepAliveTimeout: 75_000,
};

/** What became of a call that was meant for the log. A refused one never reached the agent. */
export type Outcome = "recorded" | "incomplete" | "refused";

export interface ProxyOptions {
  upstream: URL;
  observer: Observer;
  /** Let a call through though it cannot be logged. */
  bestEffort: boolean;
  warn(message: string): void;
  count(outcome: Outcome): void;
}

export class RecordingProxy {
  /** It is not yet listening. */
  readonly server: Server;
  readonly #options: ProxyOptions;
  readonly #upstream: Upstream;
  readonly #calls = new Set<Promise<void>>();
  readonly #tunnels = new Set<Duplex>();
  #isCut = false;

  constructor(options: ProxyOptions) {
    this.#options = options;
    this.#upstream = new Upstream(options.upstream);
    this.server = createServer(SERVER, (request, response) => {
      const reply = new Reply(response);
      const call = this.#handle(request, reply)
        .catch((error: unknown) => {
          if (!reply.isOver) options.warn(`A call could not be passed on: ${messageOf(error)}`);
          reply.fail(502, "The proxy could not pass this call on.");
        })
        .then(() => reply.closed)
        .then(() => void this.#calls.delete(call));
      this.#calls.add(call);
    }).on("upgrade", (request, socket, early) => {
      this.#tunnels.add(socket.on("close", () => this.#tunnels.delete(socket)));
      tunnel(request, socket, early, this.#upstream, (error) => options.warn(this.#describeBreak(error)));
    });
  }

  /** Takes no more calls. Those in flight have `graceMs` to end, or until `hurry` resolves, and are then cut. */
  async stop(graceMs: number, hurry: Promise<unknown>): Promise<void> {
    this.server.close();
    await Promise.race([Promise.all(this.#calls), sleep(graceMs, undefined, { ref: false }), hurry]);
    this.#isCut = true;
    this.#upstream.close();
    this.server.closeAllConnections();
    for (const socket of this.#tunnels) socket.destroy();
    await Promise.all(this.#calls);
  }

  async #handle(request: IncomingMessage, reply: Reply): Promise<void> {
    const { observer, bestEffort, warn, count } = this.#options;
    const body = await readAhead(request);
    const refuse = (status: number, why: string): void => {
      count("refused");
      request.resume();
      reply.fail(status, `This call was not passed to the agent, because ${why}.`);
    };
    if (!this.server.listening) return refuse(503, "the recorder is stopping");
    if (body.unread) {
      warn(`A request cannot be recorded, because ${body.unread.why}.`);
      if (!bestEffort) return refuse(body.unread.status, body.unread.why);
      count("incomplete");
    }
    const watch = observer.watch(requestOf(request, body.text));
    if (this.#mustWithhold(watch)) return refuse(503, "it could not be logged");
    try {
      await this.#forward(request, body, reply, watch);
    } catch (error) {
      const fault = this.#describeBreak(error);
      if (!watch?.isRecorded && !reply.isOver) warn(fault);
      watch?.end(fault);
      reply.fail(502, "The agent did not answer.");
    }
    if (watch?.isRecorded) count(watch.log.isLost || watch.log.hasFault ? "incomplete" : "recorded");
  }

  async #forward(
    request: IncomingMessage,
    body: RequestBody,
    reply: Reply,
    watch: Watch | undefined,
  ): Promise<void> {
    const lacksCard = this.#options.observer.lacksCardOf(requestOf(request, undefined));
    const headers = headersForAgent(request, this.#upstream.url, lacksCard ? VALIDATORS : []);
    const sent = this.#upstream.open(request, watch ? headers.map(withReadableEncodings) : headers);
    // An error after the answer has begun shows in the answer.
    sent.on("error", () => {});
    // The agent goes on working when its caller leaves, so a recorded call's answer is still read.
    let abandoned: NodeJS.Timeout | undefined;
    void reply.closed.then(() => {
      if (sent.destroyed) return;
      const leave = (): void => void sent.destroy(new Error("its caller left an hour before"));
      if (watch?.isRecorded) abandoned = setTimeout(leave, ABANDONED_MS).unref();
      else sent.destroy();
    });
    sent.on("close", () => {
      clearTimeout(abandoned);
      request.unpipe(sent).resume();
    });
    for (const chunk of body.chunks) sent.write(chunk);
    request.pipe(sent);
    const [answer] = (await once(sent, "response")) as [IncomingMessage];
    const withholding = (): void => {
      if (this.#mustWithhold(watch))
        reply.fail(503, "The agent has had this call, but its answer could not be logged and is withheld.");
    };
    watch?.head(answer.statusCode ?? 0);
    withholding();
    reply.begin(answer);
    if (watch)
      for await (const chunks of loggedBody(answer, watch, (error) => this.#describeBreak(error))) {
        withholding();
        await reply.send(chunks);
      }
    else for await (const chunk of chunksOf(answer)) await reply.send([chunk]);
    reply.end();
  }

  #mustWithhold(watch: Watch | undefined): boolean {
    return watch?.log.isLost === true && !this.#options.bestEffort;
  }

  #describeBreak(error: unknown): string {
    return this.#isCut
      ? "The recorder was stopped before the answer ended."
      : `The agent at ${this.#upstream.url.origin} did not answer, or broke off: ${messageOf(error)}`;
  }
}
