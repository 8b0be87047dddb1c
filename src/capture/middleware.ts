// Express middleware that records a server's requests and responses without changing them. The types are declared here
// so that the library depends on neither Node nor Express.

import { lazy } from "../base/collections.ts";
import { messageOf } from "../base/input-error.ts";
import { fromUtf8Lossy, toUtf8 } from "../base/text.ts";
import { joinBytes } from "../json/byte-buffer.ts";
import { decompress, isCompressed, unpackerFor } from "./content-encoding.ts";
import type { Observer } from "./observer.ts";
import { type ReceivedRequest, requestOf, VALIDATORS } from "./request.ts";
import type { Sink } from "./sink.ts";

const OPENING_BRACE = 0x7b;

// biome-ignore lint/suspicious/noExplicitAny: Node overloads these methods, and they are passed through untouched
type Method = (...args: any[]) => unknown;

interface IncomingRequest extends ReceivedRequest {
  body?: unknown;
  readableEnded?: boolean;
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
  return (request, response, next) => {
    if (sink.guard(() => observer.lacksCardOf(requestOf(request, undefined))))
      for (const name of VALIDATORS) delete request.headers[name];
    const received = bodyListener(request, sink);
    const watching = lazy(() => sink.guard(() => observer.watch(requestOf(request, received()))));
    // The request is logged before the body parser hears of its end, and so before any handler has it.
    let isRead = request.method === "GET" || request.readableEnded === true;
    if (isRead) watching();
    before(request, "emit", (event) => {
      if (event !== "end" || head) return;
      isRead = true;
      watching();
    });
    // Compression that is mounted earlier sets its header later, and never touches the bytes that are seen here.
    let head: Head | undefined;
    const answering = lazy(() => {
      head ??= headOf(response, []);
      // A request that is refused unread, as for a wrong password, has reached no agent.
      const watch = isRead || head.status < 300 ? watching() : undefined;
      watch?.head(head.status);
      return watch && { watch, body: unpackerFor(watch, head.encoding) };
    });
    const end = (): void => {
      answering()?.body.flush();
      answering()?.watch.end();
    };
    let sent = 0;
    const pass = (chunk: unknown): void => {
      const answer = answering();
      if (!answer || !(typeof chunk === "string" || chunk instanceof Uint8Array)) return;
      const bytes = typeof chunk === "string" ? toUtf8(chunk) : new Uint8Array(chunk);
      answer.body.chunk(bytes);
      sent += bytes.length;
      if (sent === head?.length) end();
    };
    // Log before sending, so that a crash cannot leave the caller with an answer that is missing from the log.
    before(response, "writeHead", (...args) =>
      sink.guard(() => {
        head ??= headOf(response, args);
        answering();
      }),
    );
    before(response, "write", (chunk) => sink.guard(() => pass(chunk)));
    before(response, "end", (chunk) =>
      sink.guard(() => {
        pass(chunk);
        end();
      }),
    );
    // The handler may go on writing after its caller has left, and that is recorded too.
    response.on("close", () => sent > 0 && answering()?.body.flush());
    next();
  };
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
function bodyListener(request: IncomingRequest, sink: Sink): () => string | undefined {
  const chunks: Uint8Array[] = [];
  // Some servers read JSON whatever the request calls it.
  let isJson: boolean | undefined = /json/i.test(String(request.headers["content-type"])) || undefined;
  before(request, "emit", (event, chunk) => {
    if (event !== "data" || isJson === false) return;
    const bytes = typeof chunk === "string" ? toUtf8(chunk) : (chunk as Uint8Array);
    isJson ??= bytes[0] === OPENING_BRACE;
    if (isJson) chunks.push(bytes);
  });
  return () => {
    const encoding = request.headers["content-encoding"]?.toString();
    try {
      if (chunks.length > 0)
        return fromUtf8Lossy(isCompressed(encoding) ? decompress(chunks, encoding) : joinBytes(chunks));
    } catch (error) {
      return sink.report(`A request was not recorded: ${messageOf(error)}.`);
    }
    const parsed = request.body === undefined ? undefined : JSON.stringify(request.body);
    if (parsed?.includes('"caseverify"'))
      sink.report(
        "A request was recorded as parsed, so its numbers may be respelled. Mount the recorder before any body parser.",
      );
    return parsed;
  };
}
