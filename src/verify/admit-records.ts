// The files that the reviewer gave as a party's own records.
import { groupBy } from "../base/collections.ts";
import { comparableText, quote } from "../base/text.ts";
import { type CaseContent, caseKind } from "../evidence/case/index.ts";
import type { Diagnostics } from "../report/diagnostics.ts";
import type { PartyRecords } from "../trust/party-records.ts";
import type { GivenFile } from "./inputs.ts";
import type { Item, OpenedFile } from "./open/open.ts";

export function admitRecords(
  arrivals: readonly { file: GivenFile; opened: OpenedFile }[],
  diagnostics: Diagnostics,
): PartyRecords[] {
  const partyOf = ({ readAs }: GivenFile): string =>
    readAs?.kind === "records" ? comparableText(readAs.party) : "";
  return [...groupBy(arrivals, ({ file }) => partyOf(file))].flatMap(([party, files]) => {
    const errorsBefore = diagnostics.errors.length;
    const read = files.map(({ file: { name, contained }, opened }): PartyRecords => {
      diagnostics.include(opened.diagnostics);
      const parts = opened.items.flatMap(partIn);
      const fault = `It holds no log of events and exchanges, as a recorder writes one, to serve as the records of ${quote(party)}.`;
      if (parts.length === 0 && opened.diagnostics.errors.length === 0) {
        if (contained) diagnostics.note(name, "skipped", fault);
        else diagnostics.error(name, fault);
      }
      return { party, source: name, sha256: opened.records[0]?.sha256 ?? "", parts };
    });
    // Half a log would disown what the other half holds.
    return diagnostics.errors.length > errorsBefore ? read.map((one) => ({ ...one, parts: [] })) : read;
  });
}

function partIn({ content }: Item): PartyRecords["parts"] {
  const read =
    content.role === "evidence" && content.kind === caseKind ? (content.evidence as CaseContent) : undefined;
  return read && "bundle" in read ? [read.bundle] : [];
}
