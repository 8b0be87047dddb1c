// An Office file: a ZIP of XML parts that refer to each other by relationships (ECMA-376, part 2).
/// <reference path="./saxen.d.ts" />
import { decodeXML } from "entities/decode";
import { Parser } from "saxen";
import { groupBy } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import type { Job } from "../../base/job.ts";
import { LIMITS } from "../../base/limits.ts";
import { quote, utf8ChunkDecoder } from "../../base/text.ts";
import { asUtf8 } from "../encoding.ts";
import { folderOf } from "../files.ts";
import { listZip, type ZipEntry } from "../zip.ts";

const STEP_BYTES = 256 * 1024;

export type Attributes = (name: string) => string | undefined;

/** Names come without their namespace prefix, which each program chooses for itself. */
export interface XmlListener {
  open: (name: string, attribute: Attributes, parent: string | undefined) => void;
  text?: (text: string, element: string | undefined, parent: string | undefined) => void;
  close?: (name: string) => void;
}

export interface Relationship {
  /** The last word of its URI, such as "worksheet". The rest differs between strict and transitional files. */
  type: string;
  part: string;
}

export function unreadableWorkbook(cause: string): InputError {
  return new InputError(`The workbook cannot be read: ${cause}. Save it again, or as CSV.`);
}

export function tooLarge(limit: string): InputError {
  return new InputError(`The workbook is larger than the limit of ${limit}. Save the list as CSV.`);
}

export class OfficePackage {
  readonly #entries: Map<string, ZipEntry[]>;
  #bytesLeft: number = LIMITS.workbookBytes;

  constructor(bytes: Uint8Array) {
    this.#entries = groupBy(listZip(bytes), ({ name }) => partAt("", name));
  }

  has(part: string): boolean {
    return this.#entries.has(part);
  }

  /** By id, the parts that `source` refers to. The package itself is the source "". */
  *relationshipsOf(source: string): Job<Map<string | undefined, Relationship>> {
    const folder = folderOf(source);
    const list = `${folder}_rels/${source.slice(folder.length)}.rels`;
    const relationships = new Map<string | undefined, Relationship>();
    if (!this.has(list)) return relationships;
    yield* this.read(list, {
      open: (name, attribute) => {
        if (name !== "Relationship") return;
        const type = attribute("Type")?.split("/").at(-1) ?? "";
        relationships.set(attribute("Id"), { type, part: partAt(folder, attribute("Target") ?? "") });
      },
    });
    return relationships;
  }

  *read(part: string, listener: XmlListener): Job<void> {
    const [entry, twin] = this.#entries.get(part) ?? [];
    if (!entry || twin)
      throw unreadableWorkbook(`its part ${quote(part)} is ${twin ? "there twice" : "missing"}`);
    this.#bytesLeft -= entry.size;
    if (this.#bytesLeft < 0) throw tooLarge(`${LIMITS.workbookBytes / 2 ** 20} MB unpacked`);
    const { bytes } = asUtf8(yield* entry.read());
    const malformed = (cause: string): never => {
      throw unreadableWorkbook(`its part ${quote(part)} is malformed (${cause})`);
    };
    const [parser, decode] = [parserFor(listener, malformed), utf8ChunkDecoder()];
    const textAt = (start: number): string => {
      try {
        return decode(bytes.subarray(start, start + STEP_BYTES));
      } catch {
        return malformed("it is not UTF-8");
      }
    };
    for (let done = 0; done < bytes.length; done += STEP_BYTES) {
      yield { stage: "Reading the workbook", done, total: bytes.length };
      parser.write(textAt(done));
    }
    parser.end();
  }
}

/** Part names are compared without regard to capitals. */
function partAt(folder: string, target: string): string {
  const path = target.replaceAll("\\", "/");
  const steps: string[] = [];
  for (const step of (path.startsWith("/") ? path : folder + path).split("/")) {
    if (step === "..") steps.pop();
    else if (step !== "" && step !== ".") steps.push(step);
  }
  return steps.join("/").toLowerCase();
}

function parserFor({ open, text, close }: XmlListener, malformed: (cause: string) => never): Parser {
  const path: string[] = [];
  const onText = (value: string): void => text?.(value, path.at(-1), path.at(-2));
  return new Parser()
    .on("error", ({ message }) => malformed(message))
    .on("warn", ({ message }) => malformed(message))
    .on("openTag", (qualified, attributes) => {
      const [name, parent] = [withoutPrefix(qualified), path.at(-1)];
      if (path.push(name) > LIMITS.nesting) malformed("it is nested too deeply");
      open(name, (wanted) => attributeIn(attributes(), wanted), parent);
    })
    .on("text", (value) => onText(unescaped(value)))
    .on("cdata", onText)
    .on("closeTag", () => {
      const name = path.pop() as string;
      close?.(name);
    });
}

function attributeIn(attributes: Record<string, string>, wanted: string): string | undefined {
  for (const name in attributes)
    if (withoutPrefix(name) === wanted && !name.startsWith("xmlns:"))
      return unescaped(attributes[name] as string);
  return undefined;
}

function withoutPrefix(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

/** Not by saxen, which garbles a character past U+FFFF. */
function unescaped(text: string): string {
  return text.includes("&") ? decodeXML(text) : text;
}
