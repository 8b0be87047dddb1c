// Undoes the compression of a body that a server's recorder sees.
import { quote } from "../base/text.ts";
import { joinBytes } from "../json/byte-buffer.ts";
import type { Sink, Watch } from "./watch.ts";

/** A few bytes can unpack to more than a process can hold. */
const LARGEST_BODY = 256 * 1024 * 1024;

export function isCompressed(encoding: string | undefined): encoding is string {
  return encoding !== undefined && !/^(identity)?$/i.test(encoding);
}

/** A body that was cut off gives as much as it holds. */
export function decompress(chunks: readonly Uint8Array[], encoding: string): Uint8Array {
  // biome-ignore lint/style/noRestrictedGlobals: only a Node server gets here, and an import would tie the library to Node
  const zlib = process.getBuiltinModule("node:zlib");
  const { Z_SYNC_FLUSH, BROTLI_OPERATION_FLUSH } = zlib.constants;
  const bytes = joinBytes(chunks);
  if (/^(x-)?gzip$|^deflate$/i.test(encoding))
    return zlib.unzipSync(bytes, { finishFlush: Z_SYNC_FLUSH, maxOutputLength: LARGEST_BODY });
  if (/^br$/i.test(encoding))
    return zlib.brotliDecompressSync(bytes, {
      finishFlush: BROTLI_OPERATION_FLUSH,
      maxOutputLength: LARGEST_BODY,
    });
  throw new Error(
    `A body is compressed with ${quote(encoding)}, and was not recorded. Use gzip, deflate or br.`,
  );
}

/** The body is unpacked at once when it stops, so that it is in the log before the caller has its end. */
export function decompressing(watch: Watch, encoding: string, { guard }: Sink): Watch {
  const chunks: Uint8Array[] = [];
  let passed = 0;
  let ended = false;
  const pass = (): void => {
    const body = guard(() => decompress(chunks, encoding));
    if (!body) return;
    watch.chunk(body.subarray(passed));
    passed = body.length;
  };
  return {
    chunk: (bytes) => void chunks.push(new Uint8Array(bytes)),
    end: () => {
      if (ended) return;
      ended = true;
      pass();
      watch.end();
    },
    abort: () => {
      if (ended) return;
      pass();
      watch.abort();
    },
  };
}
