import { existsSync } from "node:fs";
import { InputError } from "../base/input-error.ts";
import { quote } from "../base/text.ts";
import type { Source } from "../verify/open/open.ts";
import type { TrustRequest } from "../verify/request.ts";
import { fileAt, profileArgument, sourcesAt } from "./files.ts";
import type { Parsed } from "./usage.ts";

export const TRUST_FLAGS = {
  manifest: { type: "string", multiple: true },
  trust: { type: "string", multiple: true },
  root: { type: "string" },
  case: { type: "string" },
  profile: { type: "string" },
  "as-of": { type: "string" },
  "hmac-key": { type: "string", multiple: true },
  "from-thread": { type: "string" },
  body: { type: "string", multiple: true },
  "expected-issuer": { type: "string" },
  "expected-card-issuer": { type: "string" },
  "expected-authority": { type: "string" },
} as const;

export function trustFrom(values: Parsed<typeof TRUST_FLAGS>["values"]): TrustRequest {
  return {
    files: sourcesAt([...(values.manifest ?? []), ...(values.trust ?? [])]),
    root: values.root,
    caseId: values.case,
    profile: profileArgument(values.profile),
    asOf: values["as-of"],
    hmacKeys: values["hmac-key"]?.map(hmacKeyArgument),
    thread: values["from-thread"],
    bodies: values.body?.map(bodyArgument),
    expectedIssuer: values["expected-issuer"],
    expectedCardIssuer: values["expected-card-issuer"],
    expectedAuthority: values["expected-authority"],
  };
}

function bodyArgument(text: string): [string, Source] {
  const [, seq, path] = /^([^=]*)=(.+)$/s.exec(text) ?? [];
  if (seq === undefined || path === undefined)
    throw new InputError(`${quote(text)} should be SEQ=FILE, such as 0=request.json.`, "body");
  return [seq, fileAt(path, false)];
}

/** FILE, or FOLDER=FILE. A file may have `=` in its own name. */
function hmacKeyArgument(text: string): { key: Source; folder?: string } {
  const [, folder, path] = (!existsSync(text) && /^([^=]+)=(.+)$/s.exec(text)) || [];
  return { key: fileAt(path ?? text, false), folder };
}
