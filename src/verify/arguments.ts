// A program in plain JavaScript has no compiler to tell it that it passed the library the wrong thing.

import * as v from "valibot";
import { InputError } from "../base/input-error.ts";

/** `instanceof` would refuse the bytes that a test runner's sandbox makes. */
const fileShape = v.object({
  name: v.string(),
  bytes: v.custom((bytes) => Object.prototype.toString.call(bytes) === "[object Uint8Array]"),
});

const FILE = "a file as { name, bytes }, with its bytes in a Uint8Array";
const file = v.custom((value) => v.is(fileShape, value), FILE);
const profile = v.custom((value) => typeof value === "string" || v.is(file, value), `a text, or ${FILE}`);
const text = v.string("a text");
const list = (item: v.GenericSchema): v.GenericSchema => v.array(item, "a list");
const byName = v.record(v.string(), file, "an object of files");
const members = (entries: v.ObjectEntries): v.GenericSchema =>
  v.object(entries, ({ path }) => (path ? "given" : "an object"));
const optionalMembers = (entries: v.ObjectEntries): v.GenericSchema =>
  v.partial(v.object(entries, "an object"));

const ARGUMENTS = {
  evidence: list(file),
  drafts: list(file),
  logs: list(file),
  sealed: list(file),
  part: list(file),
  bundle: file,
  key: file,
  trust: optionalMembers({
    files: list(file),
    root: text,
    profile,
    hmacKeys: list(members({ key: file })),
    bodies: byName,
    records: list(members({ party: text, log: file })),
    tables: byName,
  }),
  options: optionalMembers({
    profile,
    documents: list(members({ event: text, file })),
    extends: list(file),
    show: list(text),
  }),
};

/** The error names the argument and never quotes it, because it may be a key. */
export function checkArguments(given: Partial<Record<keyof typeof ARGUMENTS, unknown>>): void {
  for (const [name, value] of Object.entries(given)) {
    const [issue] = v.safeParse(ARGUMENTS[name as keyof typeof ARGUMENTS], value).issues ?? [];
    if (!issue) continue;
    const place = [name, ...(issue.path ?? []).map(({ key }) => key)].join(".");
    throw new InputError(`${place} should be ${issue.message}.`);
  }
}
