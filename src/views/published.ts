// What leaves the reviewer's screen. Each export starts here, with the audience that it is for.
import { memoize } from "../base/collections.ts";
import type { Audience } from "../report/audience.ts";
import { type Mask, maskOf } from "../report/mask.ts";
import type { Finding, Report, TrustRecord } from "../report/report.ts";
import type { Judged } from "./basis.ts";
import type { Cause } from "./details.ts";

export interface Published {
  report: Report;
  allDetails: Judged[];
}

/** Members that hold our own names and the ids of cases. Any other text may repeat a private value. */
const PRINTED = new Set(
  `id parent result results kind format decision status layer code severity reason_codes notices shared_codes origin
  standing existed_at time type column label extent verdict profile rulebooks case_id`.split(/\s+/),
);
/** A case's sentences were worded for the audience, and stay as they were made. So do its ids. */
const OF_A_CASE = new Set("summary message question ask expected subject node nodes edges".split(" "));
const FILE_NAMES = new Set(["input", "inputs", "name", "source", "root_problems"]);
const DIGESTS = /^[0-9a-f]{64}( [0-9a-f]{64})*$/;

type MaskByMember = (member: string) => Mask | undefined;

export function published(report: Report, allDetails: readonly Judged[], audience: Audience): Published {
  const { worded, ofAll } = publishing(allDetails, audience);
  const byId = new Map(worded.map(({ result }) => [result.id, result]));
  const { tool, trust, results, ...aboutFiles } = report;
  return {
    allDetails: worded,
    report: {
      ...report,
      ...masked(aboutFiles, () => ofAll),
      trust: withSourcesMasked(trust, ofAll),
      results: results.map((result) => byId.get(result.id) ?? masked(result, () => ofAll)),
    },
  };
}

export function publishedOne(details: Judged, audience: Audience): Judged {
  return publishing([details], audience).worded[0] as Judged;
}

/** A case's values are masked by its own private values, and a file's name by those of every open case. */
function publishing(allDetails: readonly Judged[], audience: Audience): { worded: Judged[]; ofAll: Mask } {
  const worded = allDetails.map((details) => wordedFor(details, audience));
  const values = worded.flatMap(({ privacy }) => privacy?.values() ?? []);
  const ofAll = maskOf(values);
  if (values.length === 0) return { worded, ofAll };
  const byId = new Map(worded.map((details) => [details.result.id, details]));
  const maskedOne = (details: Judged): Judged => {
    const outer = byId.get(details.result.parent ?? details.result.id);
    const own = outer?.privacy?.mask ?? ofAll;
    const isKept = (member: string): boolean =>
      details.privacy
        ? OF_A_CASE.has(member)
        : member === "subject" && outer !== details && details.result.subject === outer?.result.subject;
    return maskedDetails(details, ofAll, (member) =>
      isKept(member) ? undefined : FILE_NAMES.has(member) ? ofAll : own,
    );
  };
  return { worded: worded.map(maskedOne), ofAll };
}

export function wordedFor(details: Judged, audience: Audience): Judged {
  const worded = details.wordedFor?.(audience);
  return worded ? { ...worded, basis: details.basis } : details;
}

function maskedDetails(details: Judged, ofAll: Mask, maskFor: MaskByMember): Judged {
  const { result, findings, causes, basis } = details;
  const maskedFinding = memoize((finding: Finding) => masked(finding, maskFor));
  return {
    ...details,
    result: masked(result, maskFor),
    findings: new Map([...findings].map(([id, all]) => [id, all.map(maskedFinding)])),
    causes: causes.map((cause) => ({
      ...cause,
      direct: cause.direct.map(maskedFinding) as Cause["direct"],
      knockOn: cause.knockOn.map(maskedFinding),
    })),
    basis: {
      ...basis,
      files: masked(basis.files, () => ofAll),
      notes: masked(basis.notes, () => ofAll),
      trust: () => withSourcesMasked(basis.trust(), ofAll),
    },
  };
}

function withSourcesMasked(records: readonly TrustRecord[], mask: Mask): TrustRecord[] {
  return records.map((record) => ({ ...record, source: mask(record.source) }));
}

function masked<T>(value: T, maskFor: MaskByMember, member: string = ""): T {
  if (PRINTED.has(member)) return value;
  if (typeof value === "string")
    return DIGESTS.test(value) ? value : ((maskFor(member)?.(value) ?? value) as T);
  if (typeof value !== "object" || value === null) return value;
  // Nearly all of a queue's report holds no private value, and is shared and not copied.
  let copy: T | undefined;
  for (const name in value) {
    const item = masked(value[name], maskFor, Array.isArray(value) ? member : name);
    if (item === value[name]) continue;
    copy ??= (Array.isArray(value) ? [...value] : { ...value }) as T;
    copy[name] = item;
  }
  return copy ?? value;
}
