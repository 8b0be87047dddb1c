// Express middleware that records a server's requests and responses without changing them. The types are declared here
// so that the library depends on neither Node nor Express.
import { parseUrl } from "../a2a/address.ts";
import { lazy } from "../base/collections.ts";
import { fromUtf8Lossy, toUtf8 } from "../base/text.ts";
import { joinBytes } from "../json/byte-buffer.ts";
import { decompress, decompressing, isCompressed } from "./content-encoding.ts";
import type { Observer } from "./observer.ts";
import type { Sink, Watch } from "./watch.ts";

const OPENING_BRACE = 0x7b;

// biome-ignore lint/suspicious/noExplicitAny: Node overloads these methods, and they are passed through untouched
type Method = (...args: any[]) => unknown;

interface IncomingRequest {
  method?: string;
  url?: string;
  originalUrl?: string;
  headers: Record<string, string | string[] | undefined>;
  body?: unknown;
  emit: Method;
}

interface OutgoingResponse {
  statusCode: number;
  getHeader?: Method;
  writeHead?: Method;
  write: Method;
  end: Method;
  on: Method;
}

export type Middleware = (request: IncomingRequest, response: OutgoingResponse, next: () => void) => void;

/** What a response said of itself at the recorder's place among the middleware. */
interface Head {
  status: number;
  encoding: string | undefined;
  length: number;
}

export function recordingMiddleware(observer: Observer, sink: Sink): Middleware {
  const { guard } = sink;
  return (request, response, next) => {
    const received = bodyListener(request);
    // Compression that is mounted earlier sets its header later, and never touches the bytes that are seen here.
    let head: Head | undefined;
    const readHead = (...args: unknown[]): Head => {
      head ??= headOf(response, args);
      return head;
    };
    // The handler has read the request by the time that it answers.
    const watching = lazy(() =>
      guard((): Watch | undefined => {
        const { status, encoding } = readHead();
        if (status >= 300) return undefined;
        const watch = observer.watch({
          verb: request.method ?? "",
          url: urlOf(request),
          headers: Object.entries(request.headers).map(([name, value]) => [name, String(value)]),
          body: received(guard),
        });
        return watch && isCompressed(encoding) ? decompressing(watch, encoding, sink) : watch;
      }),
    );
    let sent = 0;
    const pass = (chunk: unknown): void => {
      const watch = watching();
      if (!watch || !(typeof chunk === "string" || chunk instanceof Uint8Array)) return;
      const bytes = typeof chunk === "string" ? toUtf8(chunk) : chunk;
      watch.chunk(bytes);
      sent += bytes.length;
      if (sent === head?.length) watch.end();
    };
    before(response, "writeHead", (...args) => guard(() => readHead(...args)));
    // Log before sending, so that a crash cannot leave the caller with an answer that is missing from the log.
    before(response, "write", pass);
    before(response, "end", (chunk) => {
      pass(chunk);
      watching()?.end();
    });
    response.on("close", () => sent > 0 && watching()?.abort());
    next();
  };
}

function urlOf({ headers: { host }, originalUrl, url }: IncomingRequest): string {
  return `http://${parseUrl(`http://${host}`)?.host ?? "this-server"}${originalUrl ?? url}`;
}

/** `args` are those of `writeHead`, if that was called. */
function headOf(response: OutgoingResponse, args: readonly unknown[]): Head {
  const given = Object.entries(args.find((arg) => typeof arg === "object") ?? {});
  const header = (name: string): unknown =>
    given.find(([other]) => other.toLowerCase() === name)?.[1] ?? response.getHeader?.(name);
  return {
    status: Number(args[0] ?? response.statusCode),
    encoding: header("content-encoding")?.toString(),
    length: Number(header("content-length")),
  };
}

function before<N extends string>(
  owner: Partial<Record<N, Method>>,
  name: N,
  listen: (...args: unknown[]) => void,
): void {
  const original = owner[name];
  if (!original) return;
  owner[name] = (...args: unknown[]): unknown => {
    listen(...args);
    return original.apply(owner, args);
  };
}

/** Sees the body's exact bytes as the server's own parser reads them. */
function bodyListener(request: IncomingRequest): (guard: Sink["guard"]) => string | undefined {
  const chunks: Uint8Array[] = [];
  // Some servers read JSON whatever the request calls it.
  let isJson: boolean | undefined = /json/i.test(String(request.headers["content-type"])) || undefined;
  before(request, "emit", (event, chunk) => {
    if (event !== "data" || isJson === false) return;
    const bytes = typeof chunk === "string" ? toUtf8(chunk) : (chunk as Uint8Array);
    isJson ??= bytes[0] === OPENING_BRACE;
    if (isJson) chunks.push(bytes);
  });
  return (guard) => {
    const encoding = request.headers["content-encoding"]?.toString();
    if (chunks.length > 0)
      return fromUtf8Lossy(isCompressed(encoding) ? decompress(chunks, encoding) : joinBytes(chunks));
    const parsed = request.body === undefined ? undefined : JSON.stringify(request.body);
    if (parsed?.includes('"caseverify"')) {
      guard(() => {
        throw new Error(
          "A request was recorded as parsed, so its numbers may be respelled. Mount the recorder before any body parser.",
        );
      });
    }
    return parsed;
  };
}
