// Reads a request's body ahead of forwarding it, if it may be an A2A call.
import type { IncomingMessage } from "node:http";
import { messageOf } from "../../base/input-error.ts";
import { fromUtf8Lossy } from "../../base/text.ts";
import { decompress, isCompressed } from "../../capture/content-encoding.ts";
import { LARGEST_BODY, OVER_THE_LIMIT } from "../../capture/watch.ts";

export interface RequestBody {
  /** What was read. The rest, if any, is still in the request. */
  chunks: Buffer[];
  /** The whole body, if it may be JSON. */
  text?: string;
  /** Why a body that may be JSON was not read, and the status that says so. */
  unread?: { why: string; status: number };
}

/** Rejects if the caller leaves first. */
export async function readAhead(request: IncomingMessage): Promise<RequestBody> {
  const chunks: Buffer[] = [];
  // Some servers read JSON whatever the request calls it.
  let isJson = /json/i.test(request.headers["content-type"] ?? "");
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    chunks.push(chunk);
    size += chunk.length;
    isJson ||= /^\s*([{[]|$)/.test(fromUtf8Lossy(chunk.subarray(0, 1024)));
    if (!isJson) return { chunks };
    if (size > LARGEST_BODY) return { chunks, unread: { why: `it ${OVER_THE_LIMIT}`, status: 413 } };
  }
  const encoding = request.headers["content-encoding"];
  try {
    const isPacked = size > 0 && isCompressed(encoding);
    return { chunks, text: fromUtf8Lossy(isPacked ? decompress(chunks, encoding) : Buffer.concat(chunks)) };
  } catch (error) {
    const why = messageOf(error);
    return { chunks, unread: { why, status: why.includes(OVER_THE_LIMIT) ? 413 : 415 } };
  }
}
