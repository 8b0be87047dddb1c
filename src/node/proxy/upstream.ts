// The connections to the agent.
import { Agent, type ClientRequest, type IncomingMessage, request } from "node:http";
import { Agent as SecureAgent } from "node:https";
import { isIP } from "node:net";
import type { Header } from "./headers.ts";

/** Tokens with many claims pass Node's own limit of 16 KB. What is too long is for the agent to say. */
export const LARGEST_HEAD: number = 256 * 1024;

/** An idle connection is closed before the agent's server closes it, which could cost a call its answer. */
const CONNECTIONS = { keepAlive: true, timeout: 1000 };

export class Upstream {
  readonly url: URL;
  readonly #agent: Agent;

  constructor(url: URL) {
    this.url = url;
    const host = url.hostname.replace(/^\[|\]$/g, "");
    // The Host header passes unchanged, so the name for the certificate has to be given apart.
    this.#agent =
      url.protocol === "https:"
        ? new SecureAgent({ ...CONNECTIONS, servername: isIP(host) ? "" : host })
        : new Agent(CONNECTIONS);
  }

  /** The same method and target as the caller's. */
  open({ method, url: path }: IncomingMessage, headers: readonly Header[]): ClientRequest {
    return request(this.url, {
      agent: this.#agent,
      method,
      path,
      headers: headers.flat() as never,
      maxHeaderSize: LARGEST_HEAD,
    });
  }

  /** Calls that are still open fail. */
  close(): void {
    this.#agent.destroy();
  }
}
