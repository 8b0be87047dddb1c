// Gathers what the reviewer trusts: their own files, what they pasted, and what they adopted.
import { groupBy } from "../base/collections.ts";
import { count } from "../base/text.ts";
import { BUILT_IN_PROFILES } from "../evidence/case/profile/built-in.ts";
import type { Profile } from "../evidence/case/profile/profile.ts";
import { findProfile, type ProfileShelf } from "../evidence/case/profile/select.ts";
import type { Log } from "../intake/log.ts";
import type { Item, OpenedFile } from "../intake/open.ts";
import type { Origin, TrustRecord } from "../result/report.ts";
import type { GivenRoot } from "../trust/root.ts";
import type { Desk } from "./desk.ts";
import { isTrustMaterial, topFolderOf } from "./evidence-door.ts";
import { type Material, materialOf } from "./material.ts";
import type { OfferedMaterial } from "./offers.ts";

export interface TrustArrival {
  file: Desk["trust"][number];
  opened: OpenedFile;
}

export interface Trust {
  roots: GivenRoot[];
  profiles: ProfileShelf;
  /** The reviewer chose a profile that cannot be had, so no case may be judged by another. */
  profileUnavailable: boolean;
  /** Some of it could not be read, so a root may be lacking from the list. */
  incomplete: boolean;
  caseId: string | undefined;
  asOf: string | undefined;
  records: TrustRecord[];
}

export function gatherTrust(
  desk: Desk,
  arrivals: readonly TrustArrival[],
  offers: readonly OfferedMaterial[],
  log: Log,
): Trust {
  const errorsBefore = log.errors.length;
  admit(arrivals, log);
  const used: { material: Material; origin: Origin }[] = arrivals.map(({ file, opened }) => ({
    material: materialOf(opened.items),
    origin: file.origin,
  }));
  for (const { offer, material } of offers) {
    const origin = desk.adopted[offer.id];
    if (origin) used.push({ material: origin === "sender" ? rootsOnly(material) : material, origin });
    else
      log.note(
        offer.inputs[0] ?? "",
        "offered",
        `It came with the evidence, so ${offer.description} in it ${material.roots.length > 1 ? "were" : "was"} not used.`,
      );
  }
  for (const { input, message } of used.flatMap(({ material }) => material.problems))
    log.error(input, message);
  const first = (setting: "chosenProfile" | "caseId" | "asOf"): string | undefined =>
    used.map(({ material }) => material[setting]).find(Boolean);
  const roots = used
    .flatMap(({ material, origin }) =>
      material.roots.map((root) => ({ ...root, origin: root.origin ?? origin })),
    )
    .concat(desk.pastedRoots);
  const loaded = used.flatMap(({ material }) => material.profiles);
  const available = [...groupBy([...BUILT_IN_PROFILES, ...loaded], ({ digest }) => digest).values()].map(
    ([profile]) => profile,
  );
  const choice = desk.profile ?? first("chosenProfile");
  const chosen = choice === undefined ? undefined : chooseProfile(choice, available, arrivals, log);
  const trust = {
    roots,
    profiles: { available, chosen },
    profileUnavailable: choice !== undefined && !chosen,
    incomplete: log.errors.length > errorsBefore,
    caseId: desk.caseId ?? first("caseId"),
    asOf: desk.asOf ?? first("asOf"),
  };
  return { ...trust, records: recordsOf(trust, loaded, arrivals) };
}

/** The sender's root can be compared, and anchors nothing. Nothing else of theirs is of any use. */
function rootsOnly({ roots, problems }: Material): Material {
  return { roots, problems, profiles: [] };
}

function admit(arrivals: readonly TrustArrival[], log: Log): void {
  for (const batch of groupBy(arrivals, ({ file }) => file.batch).values()) {
    const errorsBefore = log.errors.length;
    for (const { file, opened } of batch) {
      log.include(opened.log);
      if (opened.review)
        log.error(file.name, "This is a saved review. Open it as evidence, and its trust will be offered.");
      for (const item of opened.items) admitItem(item, log);
    }
    if (
      log.errors.length === errorsBefore &&
      !batch.some(({ opened }) => opened.items.some(isTrustMaterial))
    ) {
      log.error(
        topFolderOf(batch[0].file.name),
        "It holds no manifest, list of roots, trust file or profile.",
      );
    }
  }
}

function admitItem(item: Item, log: Log): void {
  const { record, contained, content } = item;
  if (content.kind === "trust-file" && content.file.keyCount > 0) {
    log.note(record.name, "skipped", `No check here uses its ${count(content.file.keyCount, "key")}.`);
  }
  if (isTrustMaterial(item)) return;
  const what =
    content.kind !== "other"
      ? "evidence, which never vouches for itself"
      : content.isJson
        ? "JSON of another kind"
        : content.description;
  if (contained) log.note(record.name, "skipped", `It is ${what}.`);
  else
    log.error(
      record.name,
      `This is not a manifest, a list of roots, a trust file or a profile: it is ${what}.`,
    );
}

function chooseProfile(
  choice: string,
  available: readonly Profile[],
  arrivals: readonly TrustArrival[],
  log: Log,
): Profile | undefined {
  const file = arrivals.find((arrival) => arrival.file.id === choice);
  if (file) {
    const [profile] = materialOf(file.opened.items).profiles;
    if (!profile && file.opened.log.errors.length === 0) log.error(file.file.name, "This is not a profile.");
    return profile;
  }
  try {
    return findProfile(available, choice);
  } catch (error) {
    return log.record("profile", error);
  }
}

function recordsOf(
  trust: Omit<Trust, "records">,
  loaded: readonly Profile[],
  arrivals: readonly TrustArrival[],
): TrustRecord[] {
  const settings = { "chosen-profile": trust.profiles.chosen?.digest, case: trust.caseId, as_of: trust.asOf };
  return [
    ...trust.roots.map(({ root, source, origin, caseId }) => ({
      kind: "root",
      value: root,
      source,
      origin,
      ...(caseId !== undefined && { case_id: caseId }),
    })),
    ...loaded.map(({ digest, source }) => ({ kind: "profile", value: digest, source })),
    ...Object.entries(settings).flatMap(([kind, value]) =>
      value === undefined ? [] : [{ kind, value, source: "the reviewer" }],
    ),
    ...arrivals
      .flatMap(({ opened }) => opened.items.filter(isTrustMaterial))
      .map(({ record }) => ({ kind: "file", value: record.sha256, source: record.name })),
  ];
}
