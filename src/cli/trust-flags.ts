import { existsSync } from "node:fs";
import { InputError } from "../base/input-error.ts";
import { quote } from "../base/text.ts";
import type { Source } from "../intake/files.ts";
import type { Settings } from "../trust/settings.ts";
import type { Trust } from "../verify/request.ts";
import { fileAt, profileArgument, sourcesAt } from "./files.ts";
import type { Parsed } from "./usage.ts";

const SETTING_FLAGS = {
  case: "caseId",
  "prefer-profile": "preferredProfile",
  "as-of": "asOf",
  "sealed-before": "sealedBefore",
  "from-thread": "thread",
  "expected-card-issuer": "expectedCardIssuer",
  "expected-authority": "expectedAuthority",
} as const satisfies Record<string, keyof Settings>;

type SettingFlag = keyof typeof SETTING_FLAGS;

const FLAG_NAMES = Object.keys(SETTING_FLAGS) as SettingFlag[];

export const TRUST_FLAGS = {
  manifest: { type: "string", multiple: true },
  trust: { type: "string", multiple: true },
  root: { type: "string" },
  profile: { type: "string" },
  "hmac-key": { type: "string", multiple: true },
  records: { type: "string", multiple: true },
  body: { type: "string", multiple: true },
  ...(Object.fromEntries(FLAG_NAMES.map((flag) => [flag, { type: "string" }])) as Record<
    SettingFlag,
    { type: "string" }
  >),
} as const;

export function trustFrom(values: Parsed<typeof TRUST_FLAGS>["values"]): Trust<Source> {
  return {
    files: sourcesAt([...(values.manifest ?? []), ...(values.trust ?? [])]),
    root: values.root,
    profile: profileArgument(values.profile),
    hmacKeys: values["hmac-key"]?.map(hmacKeyArgument),
    records: values.records?.flatMap(recordsArgument),
    bodies: bodyArguments(values.body ?? []),
    ...Object.fromEntries(FLAG_NAMES.map((flag) => [SETTING_FLAGS[flag], values[flag]])),
  };
}

function bodyArguments(texts: readonly string[]): Record<string, Source> {
  const bodies = new Map<string, Source>();
  for (const text of texts) {
    const [, seq, path] = /^([^=]*)=(.+)$/s.exec(text) ?? [];
    if (seq === undefined || path === undefined)
      throw new InputError(`${quote(text)} should be SEQ=FILE, such as 0=request.json.`, "body");
    if (bodies.has(seq)) throw new InputError(`Message ${quote(seq)} was given more than one body.`, "body");
    bodies.set(seq, fileAt(path, false));
  }
  return Object.fromEntries(bodies);
}

function recordsArgument(text: string): { party: string; log: Source }[] {
  const [, party, path] = /^([^=]*[^=\s][^=]*)=(.+)$/s.exec(text) ?? [];
  if (party === undefined || path === undefined)
    throw new InputError(`${quote(text)} should be PARTY=FILE, such as "Example Lab=lab.jsonl".`, "records");
  return sourcesAt([path.trim()]).map((log) => ({ party, log }));
}

/** FILE, or FOLDER=FILE. A file may have `=` in its own name. */
function hmacKeyArgument(text: string): { key: Source; folder?: string } {
  const [, folder, path] = (!existsSync(text) && /^([^=]+)=(.+)$/s.exec(text)) || [];
  return { key: fileAt(path ?? text, false), folder };
}
