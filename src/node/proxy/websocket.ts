// A WebSocket passes through unread. An offer of any other protocol, such as `Upgrade: h2c`, is declined by
// answering in HTTP/1.1.
import { IncomingMessage } from "node:http";
import { type Duplex, pipeline } from "node:stream";
import { endToEnd, type Header, headersForAgent, pairsOf } from "./headers.ts";
import type { Upstream } from "./upstream.ts";

/** Node hands over the socket of each request whose `upgrade` is true, and version 20 has no option to choose. */
export class UpgradingOnlyToWebSocket extends IncomingMessage {
  get upgrade(): boolean {
    const { upgrade = "", connection = "" } = this.headers;
    return (
      this.method === "CONNECT" ||
      (this.method === "GET" && /^websocket$/i.test(upgrade) && /upgrade/i.test(connection))
    );
  }

  set upgrade(_: boolean) {}
}

export function tunnel(
  request: IncomingMessage,
  caller: Duplex,
  early: Buffer,
  upstream: Upstream,
  onError: (error: Error) => void,
): void {
  const upgrade: Header[] = [
    ["Connection", "Upgrade"],
    ["Upgrade", "websocket"],
  ];
  const sent = upstream.open(request, [...headersForAgent(request, upstream.url), ...upgrade]);
  const writeHead = (status: string, headers: readonly Header[]): void =>
    void caller.write(
      `HTTP/1.1 ${status}\r\n${headers.map(([name, value]) => `${name}: ${value}\r\n`).join("")}\r\n`,
      "latin1",
    );
  caller.on("error", () => caller.destroy()).on("close", () => sent.destroy());
  sent
    .on("upgrade", (answer, agent, first) => {
      writeHead(`101 ${answer.statusMessage}`, pairsOf(answer.rawHeaders));
      caller.write(first);
      agent.write(early);
      pipeline(caller, agent, caller, () => agent.destroy());
    })
    .on("response", (answer) => {
      writeHead(`${answer.statusCode} ${answer.statusMessage}`, [
        ...endToEnd(answer),
        ["Connection", "close"],
      ]);
      pipeline(answer, caller, () => caller.destroy());
    })
    .on("error", (error) => {
      if (caller.destroyed) return;
      onError(error);
      writeHead("502 Bad Gateway", [["Connection", "close"]]);
      caller.end();
    })
    .end();
}
