// A reverse proxy that records an agent in any language, as the middleware records one on Express.
import { Agent, createServer, type Server } from "node:http";
import { Agent as SecureAgent } from "node:https";
import { isIP, type Socket } from "node:net";
import { createProxyServer } from "httpxy";
import { messageOf } from "../base/input-error.ts";
import type { Recorder } from "../capture/recorder.ts";

/** An idle connection is closed before the agent's server closes it, which could cost a call its answer. */
const CONNECTIONS = { keepAlive: true, timeout: 1000 };

/** `onError` is told when the agent cannot be reached. The server is not yet listening. */
export function recordingProxy(upstream: URL, recorder: Recorder, onError: (error: Error) => void): Server {
  const host = upstream.hostname.replace(/^\[|\]$/g, "");
  // The Host header passes unchanged, so the name for the certificate has to be given apart.
  const agent =
    upstream.protocol === "https:"
      ? new SecureAgent({ ...CONNECTIONS, servername: isIP(host) ? "" : host })
      : new Agent(CONNECTIONS);
  const proxy = createProxyServer({ target: upstream, agent, preserveHeaderKeyCase: true });
  const report = (error: unknown): void =>
    onError(new Error(`The agent at ${upstream.origin} did not answer: ${messageOf(error)}`));
  // A stream's headers must not wait for its first event.
  proxy.on("proxyRes", (answer, _, response) => {
    if (!answer.headers["content-length"])
      setImmediate(() => response.headersSent || response.flushHeaders());
  });
  const record = recorder.middleware();
  // A slow upload is for the agent to refuse.
  return createServer({ requestTimeout: 0 }, (request, response) =>
    record(request, response, () =>
      proxy.web(request, response).catch((error: unknown) => {
        if (response.destroyed) return;
        report(error);
        if (response.headersSent) response.destroy();
        else response.writeHead(502, { "content-type": "text/plain" }).end("The agent did not answer.\n");
      }),
    ),
  )
    .on("upgrade", (request, socket, head) => proxy.ws(request, socket as Socket, {}, head).catch(report))
    .on("close", () => agent.destroy());
}
