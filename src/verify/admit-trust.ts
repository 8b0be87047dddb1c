// Lists the sources of trust: what the reviewer entered, gave, pasted and adopted.
// The only other way to anchor a case is a signed manifest among the evidence, which judge.ts examines.

import { equalBytes } from "@noble/curves/utils.js";
import { groupBy } from "../base/collections.ts";
import { toUtf8 } from "../base/text.ts";
import type { GivenRoot } from "../core/anchors/root.ts";
import { topFolderOf } from "../intake/files.ts";
import { mayBeRulebook } from "../intake/unreadable.ts";
import type { Diagnostics } from "../report/diagnostics.ts";
import type { TrustRecord } from "../report/report.ts";
import { resolveTrust, type Trust, type TrustSource } from "../trust/resolve.ts";
import { settingsIn } from "../trust/settings.ts";
import { mergeTrust, type StatedTrust, statedIn } from "../trust/stated.ts";
import { type TrustFile, trustFileOf } from "../trust/trust-file.ts";
import type { Evidence } from "./admit-evidence.ts";
import { admitRecords } from "./admit-records.ts";
import type { VerificationInputs } from "./inputs.ts";
import type { OfferedTrust } from "./offers.ts";
import type { Item, OpenedFile } from "./open/open.ts";
import { type Pieces, type Source, withoutWithdrawn } from "./withdrawn.ts";

export interface TrustArrival {
  file: VerificationInputs["trust"][number];
  opened: OpenedFile;
}

export interface AdmittedTrust extends Trust {
  /** The files and rows that could not be read, with the case that each names. A root may be in one. */
  unread: { input: string; caseId?: string }[];
  files: OpenedFile[];
  pieces: Pieces;
  /** The reviewer's trust files and entries as one file, for editing, and the files that it stands for. */
  asFile: { file: TrustFile; fileIds: string[] };
}

export function admitTrust(
  inputs: VerificationInputs,
  given: readonly TrustArrival[],
  { evidence, offered }: { evidence: Evidence; offered: readonly OfferedTrust[] },
  diagnostics: Diagnostics,
): AdmittedTrust {
  const isLog = ({ file }: TrustArrival): boolean => file.readAs?.kind === "records";
  const arrivals = given.filter((arrival) => !isLog(arrival));
  const fromFiles = arrivals.flatMap(({ file: { id, origin }, opened }) =>
    opened.items
      .flatMap(statedBy)
      .map((stated): Source => ({ origin, stated, ownFile: opened.items.length === 1 ? id : undefined })),
  );
  const pasted = withoutSecrets(inputs.pastedRoots, fromFiles, evidence, diagnostics);
  const unreadFiles = checkFiles(arrivals, diagnostics);
  const profile = chosenProfileIn(inputs, arrivals, diagnostics);
  const own = (stated: StatedTrust): TrustSource => ({ origin: "own-records", stated });
  const all = [
    own(inputs.entered ? statedIn(inputs.entered, "entered by the reviewer") : {}),
    own({ ...settingsIn(inputs), chosenProfile: profile }),
    ...fromFiles,
    own({ roots: pasted, partyRecords: admitRecords(given.filter(isLog), diagnostics) }),
    ...offered.flatMap(({ offer: { id }, stated }): Source[] => {
      const origin = inputs.adopted[id];
      return origin ? [{ origin, stated, offerId: id }] : [];
    }),
  ];
  const { sources, pieces } = withoutWithdrawn(all, inputs.withdrawn ?? [], diagnostics);
  const trust = resolveTrust(sources, diagnostics);
  return {
    ...trust,
    lacksRules:
      trust.lacksRules ||
      (inputs.profile !== undefined && profile === undefined) ||
      lacksRulebook(arrivals, diagnostics),
    unread: [...unreadFiles, ...trust.badRows],
    files: arrivals.map(({ opened }) => opened),
    pieces,
    asFile: asOneFile(inputs.entered, arrivals),
    records: [...trust.records, ...arrivals.flatMap(fileRecordsOf)],
  };
}

function statedBy({ content }: Item): StatedTrust[] {
  if (content.role === "signed-manifest") return [{ signedManifests: [content.manifest] }];
  if (content.role === "confirmation" || content.role === "time-stamp") return [{}];
  return content.role === "trust" || content.role === "declared" ? [content.stated] : [];
}

/** A generated HMAC key is 64 hex digits, like a root. Pasted as one, it would be printed in every report. */
function withoutSecrets(
  roots: readonly GivenRoot[],
  sources: readonly TrustSource[],
  { items }: Evidence,
  diagnostics: Diagnostics,
): GivenRoot[] {
  const keys = sources.flatMap(({ stated }) => stated.hmacKeys ?? []);
  return roots.filter(({ root, source }) => {
    const bytes = toUtf8(root);
    const isKey =
      keys.some(({ key }) => equalBytes(key, bytes)) ||
      items.some(({ kind, content }) => kind.isSecretOf?.(content, bytes));
    if (isKey)
      diagnostics.error(
        source,
        "What was given as a root is an HMAC key, so it was not used and is in no report. Remove it, and give it as the HMAC key.",
      );
    return !isKey;
  });
}

/** Reports each file that holds no trust or cannot be read, and returns those. */
function checkFiles(arrivals: readonly TrustArrival[], diagnostics: Diagnostics): AdmittedTrust["unread"] {
  const errorsAtFirst = diagnostics.errors.length;
  for (const batch of groupBy(arrivals, ({ file }) => file.batch).values()) {
    const errorsBefore = diagnostics.errors.length;
    for (const { file, opened } of batch) {
      diagnostics.include(opened.diagnostics);
      if (opened.review)
        diagnostics.error(
          file.name,
          "This is a saved review. Open it as evidence, and its trust will be offered.",
        );
      for (const item of opened.items) if (statedBy(item).length === 0) refuse(item, diagnostics);
    }
    const holdsTrust = batch.some(({ opened }) => opened.items.flatMap(statedBy).length > 0);
    if (!holdsTrust && diagnostics.errors.length === errorsBefore)
      diagnostics.error(
        topFolderOf(batch[0].file.name),
        "It holds no manifest, list of roots, trust file, public key, profile or rulebook.",
      );
  }
  const caseIds = new Map(
    arrivals.flatMap(({ opened }) => opened.unreadable).map(({ name, caseId }) => [name, caseId]),
  );
  return diagnostics.errors.slice(errorsAtFirst).map(({ input }) => ({ input, caseId: caseIds.get(input) }));
}

function refuse({ record: { name }, contained, content }: Item, diagnostics: Diagnostics): void {
  const what =
    content.role !== "other"
      ? "evidence, which never vouches for itself. A party's own log is given together with that party's name"
      : content.isJson
        ? "JSON of another kind"
        : content.description;
  if (content.role === "other" && content.faultAsTrust) diagnostics.error(name, content.faultAsTrust);
  else if (contained) diagnostics.note(name, "skipped", `It is ${what}.`);
  else
    diagnostics.error(
      name,
      `This is not a manifest, a list of roots, a trust file, a profile or a rulebook: it is ${what}.`,
    );
}

/** A profile that was chosen by its file is known by its digest from here on. */
function chosenProfileIn(
  { profile: choice }: VerificationInputs,
  arrivals: readonly TrustArrival[],
  diagnostics: Diagnostics,
): string | undefined {
  const arrival = arrivals.find(({ file }) => file.id === choice);
  if (!arrival) return choice;
  const [profile] = arrival.opened.items.flatMap(statedBy).flatMap(({ profiles = [] }) => profiles);
  if (!profile && arrival.opened.diagnostics.errors.length === 0)
    diagnostics.error(arrival.file.name, "This is not a profile.");
  return profile?.digest;
}

/** A rule that is dropped in silence is a rule passed, so a rulebook that cannot be read stops the cases. */
function lacksRulebook(arrivals: readonly TrustArrival[], diagnostics: Diagnostics): boolean {
  const [unread] = arrivals.flatMap(({ opened: { unreadable, items, originals } }) => {
    const isRefused = items.some(({ contained, content }) => !contained && content.role === "other");
    return [
      ...unreadable.filter((file) => file.mayBeRulebook),
      ...items.flatMap(({ record, content }) =>
        content.role === "other" && content.isSpoiltRulebook ? record : [],
      ),
      ...(isRefused ? originals.filter(({ name, bytes }) => mayBeRulebook(name, bytes)) : []),
    ];
  });
  if (unread) diagnostics.error(unread.name, "No case is judged until this rulebook is mended or removed.");
  return unread !== undefined;
}

function fileRecordsOf({ opened }: TrustArrival): TrustRecord[] {
  return opened.items
    .filter(({ content }) => content.role === "trust")
    .map(({ record }) => ({ kind: "file", value: record.sha256, source: record.name }));
}

function asOneFile(
  entered: TrustFile | undefined,
  arrivals: readonly TrustArrival[],
): AdmittedTrust["asFile"] {
  const own = arrivals.flatMap(({ file: { id, origin }, opened: { items } }) => {
    const content = items.length === 1 && origin !== "sender" ? items[0]?.content : undefined;
    return content?.role === "trust" && content.asFile ? [{ id, file: content.asFile }] : [];
  });
  const files = [...(entered ? [entered] : []), ...own.map(({ file }) => file)];
  const { asOf, witnessThreshold, audit, sealedBefore, unconfirmedParties } = mergeTrust(
    files.map((file) => statedIn(file, "")),
  );
  const [roots, keys] = [files.flatMap((file) => file.roots ?? []), files.flatMap((file) => file.keys ?? [])];
  return {
    file: trustFileOf({
      as_of: asOf,
      roots,
      keys,
      witness_threshold: witnessThreshold,
      unconfirmed_parties: unconfirmedParties,
      sealed_before: sealedBefore,
      audit,
    }),
    fileIds: own.map(({ id }) => id),
  };
}
