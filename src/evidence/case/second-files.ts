// Gives the bundles their second files, and says why a file was not used or a case must wait.

import { unique } from "../../base/collections.ts";
import { listOf } from "../../base/text.ts";
import type { Bundle } from "../../core/format/bundle.ts";
import { type CaseFile, joinSecondFiles, type UnusedFile } from "../../core/format/second-files.ts";
import { folderOf } from "../../intake/files.ts";
import type { UnreadableFile } from "../../intake/unreadable.ts";
import type { Diagnostics } from "../../report/diagnostics.ts";
import type { EvidenceItem, JoinContext, Joined } from "../kind.ts";
import { bundleReader, type CaseContent } from "./recognize.ts";

export function joinCaseFiles(
  items: readonly EvidenceItem<CaseContent>[],
  { unreadable, trust, diagnostics }: JoinContext,
): Joined<CaseContent> {
  const filesOf = (type: "bundle" | "second-file"): (EvidenceItem & CaseFile)[] =>
    items.flatMap((item) => (item.content.type === type ? [{ ...item, bundle: item.content.bundle }] : []));
  const idFields = unique(trust.profiles.available.map(({ names }) => names.event_id));
  const { cases, unused } = joinSecondFiles(filesOf("bundle"), filesOf("second-file"), idFields);
  for (const one of unused) diagnostics.error(one.file.bundle.inputs[0], whyUnused(one));

  // Rejecting these for lack of exchanges would blame the sender for our own trouble.
  const mayBeUnread = unreadExchangesNear(
    unreadable,
    items.filter(({ content }) => bundleReader(content)),
  );
  const waiting = new Set(
    cases.filter((one) => (one.inDoubt || mayBeUnread(one)) && lacksExchanges(one.bundle)),
  );
  for (const { bundle } of waiting)
    diagnostics.error(
      bundle.inputs[0],
      "Not verified: it lacks exchanges, and a file that may hold them could not be used.",
    );
  const ready = new Map(
    cases
      .filter((one) => !waiting.has(one) && isWholeCase(one.bundle, diagnostics))
      .map(({ bundle, inDoubt: _, ...item }) => [
        item.record,
        { ...item, content: { type: "bundle" as const, bundle } },
      ]),
  );
  return {
    items: [
      ...items.flatMap((item) => (item.content.type === "released" ? item : (ready.get(item.record) ?? []))),
      ...items.filter(({ content }) => content.type === "disclosure"),
    ],
    waiting: [...waiting].map(({ bundle }) => ({
      name: bundle.inputs[0],
      holds: "events",
      caseId: bundle.majorityCaseId,
    })),
  };
}

function whyUnused({ cause, cases }: UnusedFile): string {
  const names = listOf(cases.map(({ bundle }) => bundle.inputs[0]));
  switch (cause) {
    case "no bundle":
      return "This file holds only exchanges or receipts, and no open bundle lacks them. Open it together with its bundle, from the same folder.";
    case "several bundles":
      return `It is ambiguous which bundle these exchanges belong to: they name events of both ${names}. Put each case in a folder of its own.`;
    case "contested":
      return `These exchanges were not used: there are others for the same events of ${names}, so it is ambiguous which are meant.`;
  }
}

/** If each event of a sound case came as a file and was judged as a case, every one would be rejected. */
function isWholeCase({ document, events, inputs }: Bundle, diagnostics: Diagnostics): boolean {
  const isLoneEvent = !document && events.length === 1;
  if (isLoneEvent)
    diagnostics.error(
      inputs[0],
      "This is a single event, and not a case. Put all of a case's events in one file.",
    );
  return !isLoneEvent;
}

/** Whether a file that could not be read may hold a bundle's exchanges. */
function unreadExchangesNear(
  unreadable: readonly UnreadableFile[],
  bundles: readonly EvidenceItem[],
): (one: CaseFile) => boolean {
  const folderOfCase = ({ bundle }: CaseFile): string => folderOf(bundle.inputs[0]);
  const foldersOf = (holds: UnreadableFile["holds"]): Set<string> =>
    new Set(unreadable.filter((file) => file.holds === holds).map(({ name }) => folderOf(name)));
  const [ofExchanges, ofUnknown] = [foldersOf("exchanges"), foldersOf("unknown")];
  const withBundles = new Set(bundles.map(({ record }) => folderOf(record.name)));
  const liesApart = [...ofExchanges].some((folder) => !withBundles.has(folder));
  return (one: CaseFile): boolean =>
    ofExchanges.has(folderOfCase(one)) ||
    (one.bundle.exchanges.length === 0 && (liesApart || ofUnknown.has(folderOfCase(one))));
}

function lacksExchanges({ events, exchanges }: Bundle): boolean {
  return events.filter(({ node }) => node.get("a2a_envelope_hash")).length > exchanges.length;
}
