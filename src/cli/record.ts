import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { endpointOf, parseUrl } from "../a2a/address.ts";
import { InputError, messageOf } from "../base/input-error.ts";
import { quote } from "../base/text.ts";
import { Observer } from "../capture/observer.ts";
import { requireParty } from "../capture/recorder.ts";
import { Sink } from "../capture/sink.ts";
import { printable } from "../export/terminal.ts";
import { fileLog } from "../node/index.ts";
import { RecordingProxy } from "../node/proxy/proxy.ts";
import { resumeFrom } from "../node/resume.ts";
import { Tally } from "./record-tally.ts";
import { parseCommandLine } from "./usage.ts";

/** How long the calls in flight have to end. Docker kills a process ten seconds after asking it to stop. */
const GRACE_MS = 5000;

export async function recordCommand(args: string[]): Promise<number> {
  const { values, positionals } = parseCommandLine(args, {
    upstream: { type: "string" },
    listen: { type: "string" },
    log: { type: "string" },
    party: { type: "string" },
    "best-effort": { type: "boolean" },
  });
  const { log, party, "best-effort": bestEffort = false } = values;
  if (!values.upstream || !values.listen || !log || positionals.length > 0)
    throw new InputError("Give --upstream URL, --listen PORT and --log FILE. See caseverify --help.");
  const upstream = upstreamArgument(values.upstream);
  const listen = listenArgument(values.listen);
  if (endpointOf(listen.href) === endpointOf(upstream.href))
    throw new InputError("--listen and --upstream are one address. Move the agent to another port.");
  requireParty(party);
  // Nobody may be reading these any more, and that must not stop the calls.
  process.stderr.on("error", () => {});
  const warn = (text: string): void => void process.stderr.write(printable([[`Warning: ${text}`]]));
  const tally = new Tally(upstream, warn);
  const append = fileLog(log);
  let hasLost = false;
  const write = (lines: string): void => {
    try {
      append(lines);
    } catch (error) {
      hasLost = true;
      throw new Error(`The log could not be written: ${messageOf(error)}`);
    }
  };
  const observer = new Observer(new Sink(write, ({ message }) => warn(message)), "server", {
    party,
    sightings: tally,
  });
  try {
    resumeFrom(log, observer);
  } catch (error) {
    if (!bestEffort) throw new InputError(`Cannot use the log: ${messageOf(error)}`, log);
    warn(`Calls will pass unrecorded until the log can be written: ${messageOf(error)}`);
  }
  const proxy = new RecordingProxy({
    upstream,
    observer,
    bestEffort,
    warn,
    count: (outcome) => tally.count(outcome),
  });
  const port = await listenAt(proxy.server, listen);
  const stopping = nextSignal();
  const address = `http://${listen.hostname}:${port}/`;
  process.stdout.write(
    printable([[`Listening at ${address} for ${upstream.origin}, and recording to ${log} (Ctrl+C stops)`]]),
  );
  await stopping;
  await proxy.stop(GRACE_MS, nextSignal());
  process.stdout.write(`${tally.summary()}\n`);
  return hasLost ? 2 : 0;
}

/** Returns the port. */
async function listenAt(server: Server, { port, hostname, host }: URL): Promise<number> {
  server.listen(Number(port || 80), hostname.replace(/^\[|\]$/g, ""));
  await once(server, "listening").catch((error: unknown) => {
    throw new InputError(`Cannot listen on ${host}: ${messageOf(error)}`);
  });
  return (server.address() as AddressInfo).port;
}

function nextSignal(): Promise<unknown> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, resolve);
  });
}

function upstreamArgument(value: string): URL {
  const url = parseUrl(value);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InputError(
      `--upstream takes the agent's address, such as http://127.0.0.1:9001, and not ${quote(value)}.`,
    );
  if (url.href !== `${url.origin}/`)
    throw new InputError(
      `Paths and credentials pass through as callers send them, so give --upstream ${url.origin} alone.`,
    );
  return url;
}

function listenArgument(value: string): URL {
  const [, host = "127.0.0.1", port] = /^(?:([\w.-]+|\[[\da-f:.]+\]):)?(\d+)$/i.exec(value) ?? [];
  const url = port === undefined ? undefined : parseUrl(`http://${host}:${port}`);
  if (!url)
    throw new InputError(
      `--listen takes a port, such as 9000, or a host and a port, such as 0.0.0.0:9000, and not ${quote(value)}.`,
    );
  return url;
}
