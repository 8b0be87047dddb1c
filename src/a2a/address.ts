// URLs from the evidence are judged as text. None is ever contacted.

import { attempt } from "../base/attempt.ts";

export function parseUrl(text: string | undefined): URL | undefined {
  return attempt(() => new URL(text ?? ""));
}

export function originOf(url: string | undefined): string | undefined {
  return parseUrl(url)?.origin;
}

/**
 * Normalizes an endpoint's URL, without credentials or query, so that a call can be matched to its Agent
 * Card.
 */
export function endpointOf(text: string): string {
  const url = parseUrl(text);
  if (!url?.host) return text;
  return `${url.protocol}//${url.host.replace(/^(localhost|0\.0\.0\.0|\[::1?\])(?=:|$)/, "127.0.0.1")}${url.pathname.replace(/\/+$/, "")}`;
}

/** Loopback, private or link-local. The URL parser has already undone spellings such as 0x7f.1. */
export function isLocalHost(hostname: string): boolean {
  const host = hostname.toLowerCase().replace(/\.$/, "");
  const mapped = /^\[::ffff:([0-9a-f]{1,4}):[0-9a-f]{1,4}\]$/.exec(host)?.[1];
  const dotted = /^(\d+)\.(\d+)\.\d+\.\d+$/.exec(host);
  const [a = -1, b = -1] = mapped
    ? [Number.parseInt(mapped, 16) >> 8, Number.parseInt(mapped, 16) & 0xff]
    : (dotted?.slice(1).map(Number) ?? []);
  return (
    a === 0 ||
    a === 10 ||
    a === 127 ||
    (a === 169 && b === 254) ||
    (a === 172 && b >= 16 && b < 32) ||
    (a === 192 && b === 168) ||
    /^\[(::1?\]|f[cd][0-9a-f]{2}:|fe[89ab][0-9a-f]:)|(^|\.)localhost$|\.(local|internal)$/.test(host)
  );
}
