import { createHash } from "node:crypto";

const CHARSET = '<meta charset="utf-8" />';

/** Forbids every connection, and allows scripts only by the hashes of those in the finished page. */
export function withContentSecurityPolicy(html: string): string {
  const hashes = [...html.matchAll(/<script[^>]*>([\s\S]*?)<\/script>/g)].map(
    ([, script = ""]) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`,
  );
  if (hashes.length === 0 || !html.includes(CHARSET))
    throw new Error("The page has no inline script or charset to attach a policy to.");
  const policy = [
    "default-src 'none'",
    `script-src ${hashes.join(" ")} 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "connect-src 'none'",
    // Libraries add style elements at run time. A style can fetch nothing under this policy.
    "style-src 'unsafe-inline'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  return html.replace(
    CHARSET,
    `${CHARSET}\n    <meta http-equiv="Content-Security-Policy" content="${policy}" />`,
  );
}
