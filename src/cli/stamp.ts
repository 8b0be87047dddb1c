// Asks a time-stamp authority for a token over each file. The authority is sent the file's digest and a nonce.
import { once } from "node:events";
import { request as http, type IncomingMessage } from "node:http";
import { request as https } from "node:https";
import type { TLSSocket } from "node:tls";
import { parseUrl } from "../a2a/address.ts";
import { InputError, messageOf } from "../base/input-error.ts";
import { count, formatNumber, quote } from "../base/text.ts";
import { examineTimeStamp, stampsDigest } from "../core/anchors/time-stamps.ts";
import { CertificateStore } from "../crypto/certificate-store.ts";
import { hexOf } from "../crypto/hash-algorithms.ts";
import { MOST_TOKEN_BYTES, newRequest, readToken } from "../crypto/time-stamp-protocol.ts";
import { printable } from "../export/terminal.ts";
import { nodeHasher } from "../node/index.ts";
import { TIME_STAMP_FAULTS } from "../report/time-stamp-wording.ts";
import { fileAt } from "./files.ts";
import { refuseExisting, writeNewFiles } from "./output.ts";
import { parseCommandLine } from "./usage.ts";

interface Authority {
  url: URL;
  /** How long one answer may take, to its last byte. */
  seconds: number;
}

export async function stampCommand(args: string[]): Promise<number> {
  const { values, positionals: paths } = parseCommandLine(args, {
    authority: { type: "string" },
    timeout: { type: "string", default: "30" },
  });
  if (paths.length === 0 || !values.authority)
    throw new InputError(
      "Name the files, and a time-stamp authority with --authority URL. See caseverify --help.",
    );
  const authority = authorityFrom(values.authority, values.timeout);
  // Nothing is sent until every file is known to be in order.
  refuseExisting(paths.map((path) => `${path}.tsr`));
  const digests = new Map<string, string>();
  for (const path of paths)
    digests.set(path, nodeHasher(await fileAt(path, false).read().catch(failAt(path))));
  for (const [path, digest] of digests) {
    const { answer, said } = await stampOf(digest, authority).catch(failAt(path));
    writeNewFiles([{ path: `${path}.tsr`, content: answer }]);
    process.stdout.write(printable([[`${path}.tsr  ${said}`]]));
  }
  return 0;
}

function failAt(path: string): (error: unknown) => never {
  return (error) => {
    throw new InputError(`It was not stamped: ${messageOf(error)}`, path);
  };
}

function authorityFrom(address: string, timeout: string): Authority {
  const [url, seconds] = [parseUrl(address), Number(timeout)];
  // The address is not repeated, because it may hold a password.
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InputError("--authority takes an address that begins with https:// or http://.");
  if (!(seconds > 0 && seconds <= 3600))
    throw new InputError(`--timeout takes a number of seconds up to 3600, and not ${quote(timeout)}.`);
  return { url, seconds };
}

/** Whether to trust the authority is left to the reviewer, so no certificate is trusted here. */
async function stampOf(digest: string, authority: Authority): Promise<{ answer: Uint8Array; said: string }> {
  const { request, nonce } = newRequest(digest);
  const answer = await post(request, authority);
  const token = readToken(answer);
  if (!token) throw new Error("the answer is not a time-stamp. Check the authority's address.");
  if ("reason" in token)
    throw new Error(`the authority refused${token.reason && `: ${quote(token.reason)}`}.`);
  const stamp = await examineTimeStamp(answer, new CertificateStore([]));
  if (stamp.status === "invalid") throw new Error(`the answer is invalid. ${TIME_STAMP_FAULTS[stamp.fault]}`);
  if (!stampsDigest(stamp, digest)) throw new Error("the answer is about another file.");
  if (!token.info.nonce || hexOf(token.info.nonce) !== nonce)
    throw new Error("the answer does not repeat the request's nonce, so it may be an old one.");
  const by =
    stamp.authority === undefined
      ? "unchecked: the authority left out its certificate"
      : quote(stamp.authority);
  return { answer, said: `${stamp.time}  ${by}` };
}

async function post(body: Uint8Array, { url, seconds }: Authority): Promise<Uint8Array> {
  const signal = AbortSignal.timeout(Math.ceil(seconds * 1000));
  const headers = { "content-type": "application/timestamp-query" };
  const request = (url.protocol === "https:" ? https : http)(url, { method: "POST", headers, signal }).end(
    body,
  );
  try {
    const [response] = await once(request, "response");
    return await bodyOf(response);
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (signal.aborted)
      throw new Error(`${url.origin} gave no whole answer within ${count(seconds, "second")}.`);
    const cause = messageOf(error).trim() || (error as NodeJS.ErrnoException).code;
    if ((request.socket as TLSSocket | null)?.authorizationError)
      throw new Error(
        `the certificate of ${url.origin} is not trusted (${cause}), so nothing was sent. Check the address. If your organization issued the certificate, set NODE_EXTRA_CA_CERTS to the file of its root certificate.`,
      );
    throw new Error(`the connection to ${url.origin} failed (${cause}).`);
  } finally {
    request.destroy();
  }
}

async function bodyOf(response: IncomingMessage): Promise<Uint8Array> {
  const { statusCode = 0, headers } = response;
  if (statusCode >= 300 && statusCode < 400 && headers.location)
    throw new InputError(
      `the authority redirects to ${quote(headers.location)}, and redirects are not followed.`,
    );
  if (statusCode !== 200) throw new InputError(`the authority answered with HTTP status ${statusCode}.`);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response) {
    size += chunk.length;
    if (size > MOST_TOKEN_BYTES)
      throw new InputError(
        `the answer is longer than ${formatNumber(MOST_TOKEN_BYTES)} bytes, which no time-stamp is.`,
      );
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
