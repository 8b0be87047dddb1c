// Undoes the compression of a body that a server's recorder sees.
import { messageOf } from "../base/input-error.ts";
import { quote } from "../base/text.ts";
import { joinBytes } from "../json/byte-buffer.ts";
import { LARGEST_BODY, OVER_THE_LIMIT, type Watch } from "./watch.ts";

export function isCompressed(encoding: string | undefined): encoding is string {
  return encoding !== undefined && !/^(identity)?$/i.test(encoding);
}

/** Undefined for an encoding that is not read. */
export function compressionOf(encoding: string): "zlib" | "brotli" | undefined {
  return /^((x-)?gzip|deflate)$/i.test(encoding) ? "zlib" : /^br$/i.test(encoding) ? "brotli" : undefined;
}

export function unreadEncoding(encoding: string): string {
  return `it is compressed with ${quote(encoding)}, and only gzip, deflate and br are read`;
}

/** A body that was cut off gives as much as it holds. What is thrown completes "It was not recorded: …". */
export function decompress(chunks: readonly Uint8Array[], encoding: string): Uint8Array {
  // biome-ignore lint/style/noRestrictedGlobals: only a Node server gets here, and an import would tie the library to Node
  const zlib = process.getBuiltinModule("node:zlib");
  const { Z_SYNC_FLUSH, BROTLI_OPERATION_FLUSH } = zlib.constants;
  const compression = compressionOf(encoding);
  if (!compression) throw new Error(unreadEncoding(encoding));
  const [bytes, maxOutputLength] = [joinBytes(chunks), LARGEST_BODY];
  try {
    return compression === "zlib"
      ? zlib.unzipSync(bytes, { finishFlush: Z_SYNC_FLUSH, maxOutputLength })
      : zlib.brotliDecompressSync(bytes, { finishFlush: BROTLI_OPERATION_FLUSH, maxOutputLength });
  } catch (error) {
    throw new Error(
      error instanceof RangeError ? `it ${OVER_THE_LIMIT}` : `it cannot be unpacked (${messageOf(error)})`,
    );
  }
}

/** Takes the bytes of an answer, and gives them to a watch. */
export interface Unpacker {
  chunk(bytes: Uint8Array): void;
  /** Passes on all that is held. */
  flush(): void;
}

/** zlib unpacks piece by piece only in the background, which a middleware cannot wait for. So it holds the body. */
export function unpackerFor(watch: Watch, encoding: string | undefined): Unpacker {
  if (!isCompressed(encoding)) return { chunk: (bytes) => watch.chunk(bytes), flush: () => {} };
  const chunks: Uint8Array[] = [];
  let [held, passed] = [0, 0];
  const flush = (): void => {
    if (!watch.isReading) return;
    try {
      const body = decompress(chunks, encoding);
      watch.chunk(body.subarray(passed));
      passed = body.length;
    } catch (error) {
      watch.giveUp(`The answer was not recorded: ${messageOf(error)}.`);
    }
  };
  const chunk = (bytes: Uint8Array): void => {
    if (!watch.isReading) return;
    chunks.push(bytes);
    held += bytes.length;
    if (held > LARGEST_BODY) watch.giveUp(`The answer was not recorded: it ${OVER_THE_LIMIT}.`);
  };
  return { chunk, flush };
}
