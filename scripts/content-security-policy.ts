import { createHash } from "node:crypto";

const CHARSET = '<meta charset="utf-8" />';

/** Forbids every connection, and allows only `scripts`, by their hashes. */
export function withContentSecurityPolicy(html: string, scripts: readonly string[]): string {
  if (!html.includes(CHARSET)) throw new Error("The page has no charset to put a policy after.");
  const hashes = scripts.map((script) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`);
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
