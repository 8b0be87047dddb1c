// An answer's bytes, each given out only after the piece that it belongs to has been logged.
import type { IncomingMessage } from "node:http";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { compressionOf, isCompressed, unreadEncoding } from "../../capture/content-encoding.ts";
import type { Watch } from "../../capture/watch.ts";

/** If the answer breaks off, what came is logged and given out, and then the error is thrown. */
export async function* loggedBody(
  answer: IncomingMessage,
  watch: Watch,
  describeBreak: (error: unknown) => string,
): AsyncGenerator<Buffer[]> {
  const encoding = answer.headers["content-encoding"];
  const unpack = isCompressed(encoding) ? unpacker(encoding, watch) : undefined;
  let held: Buffer[] = [];
  try {
    for await (const chunk of chunksOf(answer)) {
      held.push(chunk);
      if (unpack) await unpack(chunk);
      else watch.chunk(chunk);
      // Compressed bytes cannot be cut where a piece ends.
      const ready = unpack && watch.pending > 0 ? 0 : chunk.length - watch.pending;
      if (ready <= 0) continue;
      const logged = held.with(-1, chunk.subarray(0, ready));
      held = ready < chunk.length ? [chunk.subarray(ready)] : [];
      yield logged;
    }
  } catch (error) {
    watch.end(describeBreak(error));
    yield held;
    throw error;
  }
  watch.end();
  yield held;
}

/** Node's own iterator drops what had arrived but was still unread when the connection broke. */
export async function* chunksOf(answer: IncomingMessage): AsyncGenerator<Buffer> {
  try {
    yield* answer;
  } catch (error) {
    const rest: Buffer | null = answer.read();
    if (rest) yield rest;
    throw error;
  }
}

/** Returns a function that resolves when the watch has all that a compressed chunk holds. */
function unpacker(encoding: string, watch: Watch): (chunk: Buffer) => Promise<void> {
  const compression = compressionOf(encoding);
  if (!compression) watch.giveUp(`The answer was not recorded: ${unreadEncoding(encoding)}.`);
  const stream = (compression === "brotli" ? createBrotliDecompress : createUnzip)({ chunkSize: 256 * 1024 });
  let resume = (): void => {};
  stream
    .on("data", (bytes: Buffer) => {
      watch.chunk(bytes);
      if (!watch.isReading) stream.destroy();
    })
    .on("error", ({ message }) =>
      watch.giveUp(`The answer was not recorded: it cannot be unpacked (${message}).`),
    )
    .on("close", () => resume());
  return async (chunk) => {
    if (!watch.isReading || stream.destroyed) return;
    await new Promise<void>((resolve) => {
      resume = resolve;
      stream.write(chunk, () => resolve());
    });
    // Reading hands what is still buffered to the listener above.
    while (stream.read() !== null);
  };
}
