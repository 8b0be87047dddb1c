// A wrapper for `fetch` that records a client's requests and responses.
import { messageOf } from "../base/input-error.ts";
import { fromUtf8Lossy } from "../base/text.ts";
import type { Observer } from "./observer.ts";
import type { Sink } from "./sink.ts";
import type { Watch } from "./watch.ts";

export function recordingFetch(inner: typeof fetch, observer: Observer, sink: Sink): typeof fetch {
  return async (input, init) => {
    // The body is copied first, because the call consumes it.
    const copy = input instanceof Request && !init?.body ? sink.guard(() => input.clone()) : undefined;
    const body = copy ? await copy.text().catch(() => undefined) : init?.body;
    const given = input instanceof Request ? input : undefined;
    const watch = sink.guard(() =>
      observer.watch({
        verb: (init?.method ?? given?.method ?? "GET").toUpperCase(),
        url: given?.url ?? String(input),
        headers: [...new Headers(init?.headers ?? given?.headers)],
        body: typeof body === "string" ? body : ArrayBuffer.isView(body) ? fromUtf8Lossy(body) : undefined,
      }),
    );
    if (!watch) return await inner(input, init);
    const breakOff = (error: unknown): never => {
      if ((init?.signal ?? given?.signal)?.aborted) watch.leave();
      else watch.end(`The connection failed: ${messageOf(error)}`);
      throw error;
    };
    const response = await inner(input, init).catch(breakOff);
    watch.head(response.status);
    return sink.guard(() => watched(response, watch, breakOff)) ?? response;
  };
}

/**
 * Observes the body as the agent reads it. A clone would keep reading, and keep the connection open, after
 * the agent had stopped.
 */
function watched(
  response: Response,
  watch: Watch,
  breakOff: (error: unknown) => never,
): Response | undefined {
  const source = response.body?.getReader();
  if (!source) return void watch.end();
  const body = new ReadableStream<Uint8Array>({
    async pull(controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
      const { done, value } = await source.read().catch(breakOff);
      if (done) {
        watch.end();
        controller.close();
      } else {
        watch.chunk(new Uint8Array(value));
        controller.enqueue(value);
      }
    },
    cancel(reason: unknown): Promise<void> {
      watch.leave();
      return source.cancel(reason);
    },
  });
  const { url, redirected, type } = response;
  return Object.defineProperties(new Response(body, response), {
    url: { value: url },
    redirected: { value: redirected },
    type: { value: type },
  });
}
