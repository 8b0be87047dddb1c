// A wrapper for `fetch` that records a client's requests and responses.
import { fromUtf8Lossy } from "../base/text.ts";
import type { Observer } from "./observer.ts";
import type { Sink, Watch } from "./watch.ts";

export function recordingFetch(inner: typeof fetch, observer: Observer, { guard }: Sink): typeof fetch {
  return async (input, init) => {
    // The body is copied first, because the call consumes it.
    const copy = input instanceof Request && !init?.body ? guard(() => input.clone()) : undefined;
    const response = await inner(input, init);
    if (!response.ok) return response;
    const body = copy ? await copy.text().catch(() => undefined) : init?.body;
    const watch = guard(() =>
      observer.watch({
        verb: (init?.method ?? copy?.method ?? "GET").toUpperCase(),
        url: input instanceof Request ? input.url : String(input),
        headers: [...new Headers(init?.headers ?? copy?.headers)],
        body: typeof body === "string" ? body : ArrayBuffer.isView(body) ? fromUtf8Lossy(body) : undefined,
      }),
    );
    return (watch && guard(() => watched(response, watch))) || response;
  };
}

/**
 * Observes the body as the agent reads it. A clone would keep reading, and keep the connection open, after
 * the agent had stopped.
 */
function watched(response: Response, watch: Watch): Response | undefined {
  const source = response.body?.getReader();
  if (!source) return undefined;
  const body = new ReadableStream<Uint8Array>({
    async pull(controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
      const { done, value } = await source.read().catch((error: unknown) => {
        watch.abort();
        throw error;
      });
      if (done) {
        watch.end();
        controller.close();
      } else {
        watch.chunk(value);
        controller.enqueue(value);
      }
    },
    cancel(reason: unknown): Promise<void> {
      watch.abort();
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
