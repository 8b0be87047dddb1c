import { expect, test } from "vitest";
import { holdsPemKey } from "./secrets.ts";

const log = "2026-04-17 09:30:00 answered a call\n".repeat(300_000);

test.each(["utf8", "utf16le"])(
  "a private key is found at the end of a log of over 10 MB in %s",
  (encoding) => {
    expect(holdsPemKey(Buffer.from(log, encoding))).toBe(false);
    expect(holdsPemKey(Buffer.from(`${log}-----BEGIN PRIVATE KEY-----\n`, encoding))).toBe(true);
  },
);
