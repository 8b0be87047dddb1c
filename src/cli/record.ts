import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { endpointOf, parseUrl } from "../a2a/address.ts";
import { InputError, messageOf } from "../base/input-error.ts";
import { quote } from "../base/text.ts";
import { createRecorder } from "../capture/recorder.ts";
import { printable } from "../export/terminal.ts";
import { fileLog } from "../node/index.ts";
import { recordingProxy } from "../node/proxy.ts";
import { parseCommandLine } from "./usage.ts";

export async function recordCommand(args: string[]): Promise<number> {
  const { values, positionals } = parseCommandLine(args, {
    upstream: { type: "string" },
    listen: { type: "string" },
    log: { type: "string" },
    party: { type: "string" },
  });
  const { log } = values;
  if (!values.upstream || !values.listen || !log || positionals.length > 0)
    throw new InputError("Give --upstream URL, --listen PORT and --log FILE. See caseverify --help.");
  const upstream = upstreamArgument(values.upstream);
  const listen = listenArgument(values.listen);
  if (endpointOf(listen.href) === endpointOf(upstream.href))
    throw new InputError("--listen and --upstream are one address. Move the agent to another port.");
  // Nobody may be reading these any more, and that must not stop the calls.
  process.stderr.on("error", () => {});
  const warn = (text: string): void => void process.stderr.write(printable([[`Warning: ${text}`]]));
  try {
    closeSync(openSync(log, "a", 0o600));
  } catch (error) {
    warn(`Calls will pass unrecorded until the log can be written: ${messageOf(error)}`);
  }
  const recorder = createRecorder({
    write: fileLog(log),
    party: values.party,
    onError: (error) => warn(`Recording: ${messageOf(error)}`),
  });
  const server = recordingProxy(upstream, recorder, ({ message }) => warn(message));
  server.listen(Number(listen.port || 80), listen.hostname.replace(/^\[|\]$/g, ""));
  await once(server, "listening").catch((error: unknown) => {
    throw new InputError(`Cannot listen on ${listen.host}: ${messageOf(error)}`);
  });
  // Closing the open streams logs what they had carried.
  for (const signal of ["SIGINT", "SIGTERM"])
    process.once(signal, () => server.close().closeAllConnections());
  const address = `http://${listen.hostname}:${(server.address() as AddressInfo).port}/`;
  process.stdout.write(
    printable([[`Listening at ${address} for ${upstream.origin}, and recording to ${log} (Ctrl+C stops)`]]),
  );
  return 0;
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
