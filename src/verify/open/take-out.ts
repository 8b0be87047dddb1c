// An opened archive keeps its own bytes, and not those of the files in it. They are unpacked again when wanted.
import { groupBy } from "../../base/collections.ts";
import { finish } from "../../base/job.ts";
import { sha256OfFile } from "../../crypto/sha256.ts";
import { LAYOUT } from "../../evidence/registry.ts";
import type { PlainFile } from "../../intake/files.ts";
import { Unpacker } from "../../intake/unpack.ts";
import { Diagnostics } from "../../report/diagnostics.ts";
import type { InputRecord } from "../../report/report.ts";
import type { OpenedFile } from "./open.ts";

export async function takeOut(
  { originals, setAside, records: [own] }: OpenedFile,
  wanted: readonly InputRecord[],
): Promise<Map<InputRecord, PlainFile>> {
  const atHand = new Map(setAside.map(({ record, file }) => [record, file]));
  if (own && originals[0]?.name === own.name) atHand.set(own, originals[0]);
  const members = groupBy(
    wanted.every((record) => atHand.has(record))
      ? []
      : originals.flatMap((file) => finish(new Unpacker(LAYOUT, new Diagnostics()).unpack(file))),
    ({ name }) => name,
  );
  const files = new Map<InputRecord, PlainFile>();
  for (const record of wanted) {
    const held = atHand.get(record);
    if (held) files.set(record, held);
    else
      for (const member of members.get(record.name) ?? [])
        if ((await sha256OfFile(member.bytes)) === record.sha256) files.set(record, member);
  }
  return files;
}
