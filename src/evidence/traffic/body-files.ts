// Playwright saves a HAR with its bodies in files beside it, each named by its SHA-1. They become one capture.
import type { Capture } from "../../a2a/model.ts";
import { InputError } from "../../base/input-error.ts";
import { finish } from "../../base/job.ts";
import { sha256Hex } from "../../crypto/sha256.ts";
import { asUtf8 } from "../../intake/encoding.ts";
import { folderOf, type Layout, type Place } from "../../intake/files.ts";
import { beginsAsJson } from "../../intake/sniff.ts";
import { parseJson } from "../../json/read.ts";
import type { Diagnostics } from "../../report/diagnostics.ts";
import type { InputProblem, InputRecord } from "../../report/report.ts";
import { type Gathered, NotEvidence, type Read } from "../kind.ts";
import type { TrafficContent } from "./content.ts";
import { captureInHar, withoutLoneSurrogates } from "./har-file.ts";

type File = Read<TrafficContent>;

const isHar = (name: string): boolean => /\.har$/i.test(name);
const isBody = (name: string): boolean => /(^|\/)[0-9a-f]{40}\.\w+$/.test(name);

const PLACE: Place = { kindId: "traffic", read: ({ bytes }): TrafficContent => ({ bytes }) };

export const bodyFilesLayout: Layout = (names) => {
  const withHar = new Set(names.filter(isHar).map(folderOf));
  const withBodies = names.filter(isBody).map(folderOf);
  const folders = new Set(withBodies.filter((folder) => withHar.has(folder)));
  return (name) =>
    folders.size > 0 && folders.has(folderOf(name)) && (isHar(name) || isBody(name)) ? PLACE : undefined;
};

export function gatherBodyFiles(
  files: readonly File[],
  _unread: readonly InputProblem[],
  diagnostics: Diagnostics,
): Gathered<TrafficContent>[] {
  const byName = new Map(files.map((file) => [file.record.name, file]));
  const unnamed = new Set(byName.keys());
  const gathered = files
    .filter(({ record }) => isHar(record.name))
    .flatMap((har): Gathered<TrafficContent>[] => {
      const bodies = new Set<InputRecord>();
      const capture = readOrReport(har, diagnostics, (name) => {
        const body = byName.get(folderOf(har.record.name) + name);
        if (body) bodies.add(body.record);
        return body?.content.bytes;
      });
      const members: Gathered<TrafficContent>["members"] = [har.record, ...bodies];
      for (const { name } of members) unnamed.delete(name);
      return capture ? [{ record: recordOf(members), content: { capture }, members }] : [];
    });
  for (const name of unnamed) {
    const message = "It is named like a body of the capture beside it, but no call that was read has it.";
    // It could be evidence, which must not be passed over.
    if (beginsAsJson(byName.get(name)?.content.bytes ?? new Uint8Array()))
      diagnostics.error(name, `${message} Open it by itself.`);
    else diagnostics.note(name, "skipped", message);
  }
  return gathered;
}

function readOrReport(
  { record: { name }, content: { bytes = new Uint8Array() } }: File,
  diagnostics: Diagnostics,
  files: (name: string) => Uint8Array | undefined,
): Capture | undefined {
  try {
    const capture = finish(captureInHar(parseJson(withoutLoneSurrogates(asUtf8(bytes).bytes)), files));
    if (!capture) throw new InputError("It is named as a capture, but has no list at /log/entries.");
    return capture;
  } catch (error) {
    return diagnostics.record(
      name,
      error instanceof NotEvidence ? new InputError(`This file is ${error.message}.`) : error,
    );
  }
}

/** The digest covers the bodies too, so that two captures that differ only in a body are two. */
function recordOf(members: readonly [InputRecord, ...InputRecord[]]): InputRecord {
  if (members.length === 1) return members[0];
  return {
    name: members[0].name,
    bytes: members.reduce((sum, { bytes }) => sum + bytes, 0),
    sha256: sha256Hex(members.map(({ sha256 }) => sha256).join("\n")),
  };
}
