// Express middleware that records a server's requests and responses without changing them. The types are declared here
// so that the library depends on neither Node nor Express.
import { toUtf8, utf8ChunkDecoder } from "../base/text.ts";
import type { Observer, Sink, Watch } from "./observer.ts";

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
  write: Method;
  end: Method;
  on: Method;
}

export type Middleware = (request: IncomingRequest, response: OutgoingResponse, next: () => void) => void;

export function recordingMiddleware(observer: Observer, { guard }: Sink): Middleware {
  return (request, response, next) => {
    const received = bodyListener(request);
    let watch: Watch | undefined | null = null;
    // The handler has read the request by the time that it answers.
    const watching = (): Watch | undefined => {
      if (watch === null) {
        const headers = Object.entries(request.headers).map(([name, value]): [string, string] => [
          name,
          String(value),
        ]);
        const url = `http://this-server${request.originalUrl ?? request.url}`;
        watch =
          response.statusCode < 300
            ? guard(() => observer.watch({ verb: request.method ?? "", url, headers, body: received(guard) }))
            : undefined;
      }
      return watch;
    };
    const pass = (chunk: unknown): void => {
      if (typeof chunk === "string" || chunk instanceof Uint8Array)
        watching()?.chunk(typeof chunk === "string" ? toUtf8(chunk) : chunk);
    };
    before(response, "write", pass);
    // Log before sending, so that a crash cannot leave the caller with an answer that is missing from the log.
    before(response, "end", (chunk) => {
      pass(chunk);
      watching()?.end();
    });
    response.on("close", () => watch?.end());
    next();
  };
}

function before<N extends string>(
  owner: Record<N, Method>,
  name: N,
  listen: (...args: unknown[]) => void,
): void {
  const original = owner[name];
  owner[name] = (...args: unknown[]): unknown => {
    listen(...args);
    return original.apply(owner, args);
  };
}

/** Sees the body's exact bytes as the server's own parser reads them. */
function bodyListener(request: IncomingRequest): (guard: Sink["guard"]) => string | undefined {
  const chunks: (Uint8Array | string)[] = [];
  const isPlainJson =
    /json/i.test(String(request.headers["content-type"])) && !request.headers["content-encoding"];
  if (isPlainJson)
    before(request, "emit", (event, chunk) => event === "data" && chunks.push(chunk as Uint8Array | string));
  return (guard) => {
    const decode = utf8ChunkDecoder({ fatal: false });
    if (chunks.length > 0)
      return chunks.map((chunk) => (typeof chunk === "string" ? chunk : decode(chunk))).join("");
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
