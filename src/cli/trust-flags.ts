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
  table: { type: "string", multiple: true },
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
    bodies: namedFiles(
      "body",
      values.body,
      "SEQ=FILE, such as 0=request.json",
      (seq) => `Message ${seq} was given more than one body.`,
    ),
    tables: namedFiles(
      "table",
      values.table,
      "NAME=FILE, such as fees=fees.csv",
      (name) => `The table ${name} was given twice.`,
    ),
    ...Object.fromEntries(FLAG_NAMES.map((flag) => [SETTING_FLAGS[flag], values[flag]])),
  };
}

function namedFiles(
  flag: string,
  texts: readonly string[] | undefined,
  form: string,
  repeated: (name: string) => string,
): Record<string, Source> {
  const files = new Map<string, Source>();
  for (const text of texts ?? []) {
    const [, name, path] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
    if (name === undefined || path === undefined)
      throw new InputError(`${quote(text)} should be ${form}.`, flag);
    if (files.has(name)) throw new InputError(repeated(quote(name)), flag);
    files.set(name, fileAt(path, false));
  }
  return Object.fromEntries(files);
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
