// The readable report. Every line passes through `visible`, so evidence cannot drive the terminal.

import { groupBy, isDefined, unique } from "../base/collections.ts";
import { capitalize, count, listOf, truncate, visible } from "../base/text.ts";
import { isFailure } from "../core/findings.ts";
import { describeCapture } from "../evidence/traffic/index.ts";
import { editionSentence } from "../report/editions.ts";
import {
  failedCodes,
  hasFailed,
  hasRules,
  ORIGIN_WORDS,
  outcomeOf,
  questionCodes,
  STATUS_MARKS,
  STATUS_WORDS,
  tallyOf,
} from "../report/outcome.ts";
import { editedSuffix } from "../report/profile-name.ts";
import type { ComparedValue, Finding, Report } from "../report/report.ts";
import { describeStamp, NO_REVOCATION } from "../report/time-stamp-wording.ts";
import { onSealersWord, totalsOf } from "../report/totals.ts";
import { fileLabeller, type Judged } from "../views/basis.ts";
import { type CheckOverview, type CodeGroup, gistOf, type Overview, overviewOf } from "../views/overview.ts";
import type { Published } from "../views/published.ts";
import { secondValueName } from "../views/second-value.ts";
import { documentLines } from "./documents.ts";

const FINDINGS_PER_CODE = 5;
/** A longer queue gets one line for each result. */
export const DETAILED_RESULTS = 3;
const NOTES_SHOWN = 20;

/** `isVerbose` lists the checks that passed too, and lays open each result of a long queue. */
export function terminalReport({ report, allDetails }: Published, isVerbose: boolean = false): string {
  const main = allDetails.filter(({ result }) => !result.advisory);
  const fileLabel = fileLabeller(allDetails);
  const blocks =
    main.length <= DETAILED_RESULTS || isVerbose
      ? allDetails.map((details) =>
          details.result.advisory
            ? advisoryLines(details)
            : detailLines(details, fileLabel(details), isVerbose),
        )
      : [main.map((details) => queueLine(details, fileLabel(details)))];
  const notes = noteLines(report.notes);
  const repeats = report.reconciliation
    .filter(({ kind }) => kind === "several-submissions")
    .map(({ message }) => `Note: ${message}`);
  const totals =
    main.length > 1 || (main.length > 0 && report.errors.length > 0) ? [totalsOf(report).sentence] : [];
  const stamps = (report.time_stamps ?? [])
    .slice(0, NOTES_SHOWN)
    .map((stamp) => `Time-stamp ${stamp.file} is ${describeStamp(stamp)}.`);
  const unconfirmed = main.length > DETAILED_RESULTS ? (onSealersWord(report.results) ?? []) : [];
  return printable([
    ...blocks,
    [unconfirmed].flat(),
    stamps.length > 0 ? [...stamps, NO_REVOCATION] : [],
    [...notes, ...repeats],
    totals,
  ]);
}

/** A note that is the same for many files is given once. */
function noteLines(notes: Report["notes"]): string[] {
  const alike = [...groupBy(notes, ({ kind, message }) => `${kind} ${message}`).values()];
  return [
    ...alike.slice(0, NOTES_SHOWN).map((same) => {
      const [{ kind, message }] = same;
      return `${capitalize(kind)}: ${listOf(unique(same.map(({ input }) => input)), 2)}: ${message}`;
    }),
    ...(alike.length > NOTES_SHOWN
      ? [`… and ${count(alike.length - NOTES_SHOWN, "more note")}: see --json.`]
      : []),
  ];
}

export function terminalErrors({ errors }: Pick<Report, "errors">): string {
  return printable([errors.map(({ input, message }) => `Error: ${input ? `${input}: ` : ""}${message}`)]);
}

export function printable(blocks: readonly (readonly string[])[]): string {
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.map(visible).join("\n")}\n`)
    .join("\n");
}

function queueLine({ result, qualifiers }: Judged, file: string): string {
  const codes = [
    ...(result.editions ? [`edition ${result.editions.length}`] : []),
    ...failedCodes(result),
    ...[...questionCodes(result), ...qualifiers].map((code) => `(${code})`),
  ];
  return [outcomeOf(result).padEnd(12), truncate(result.subject, 60), file, ...codes].join("  ");
}

function advisoryLines({ result, words }: Judged): string[] {
  if (result.later_edition)
    return [`${result.inputs[0]} is an earlier edition of case ${result.subject}. The latest one counts.`];
  const failures = result.checks
    .flatMap(({ findings }) => findings)
    .filter(isFailure)
    .slice(0, FINDINGS_PER_CODE);
  return [
    `${result.kind === "traffic" ? "Protocol audit" : `${words.subject} ${result.subject}`} (advisory): ${result.summary}`,
    ...failures.map(({ code, message }) => `  ${code}: ${message}`),
  ];
}

function detailLines(details: Judged, file: string, isVerbose: boolean): string[] {
  const { result, checks, words, limits, questions, qualifiers, causes } = overviewOf(
    details,
    FINDINGS_PER_CODE,
  );
  const isListed = ({ status, groups }: CheckOverview): boolean =>
    isVerbose || groups.length > 0 || status === "FAIL" || status === "INCONCLUSIVE";
  const paragraphs = [
    [
      `${outcomeOf(result)}  ${result.subject}  (${[file, ...result.inputs.slice(1)].join(", ")})`,
      result.summary,
      ...[editionSentence(result)].filter(isDefined),
    ],
    ...causes.map(({ sentence, ask, direct }) => [
      `Why: ${sentence}`,
      ...direct.flatMap(groupLines).map((line) => line.slice(4)),
      `  Next: ${ask}`,
    ]),
    [
      ...questions.map(({ code, question, ask }) => `Open question ${code}: ${question} ${ask}`),
      ...(!result.anchored && !hasFailed(result) && words.anchorAdvice
        ? [`Next: ${words.anchorAdvice}`]
        : []),
    ],
    [
      ...(result.kind === "case" && !hasRules(result)
        ? ["No rule was applied, so no values were compared."]
        : []),
      ...qualifiers.map(({ code, meaning }) => `Qualified by ${code}: ${meaning}`),
      ...(result.custody ? [result.custody.summary] : []),
      ...(result.traffic ? [describeCapture(result.traffic)] : []),
    ],
    [...groupBy(checks, ({ layer }) => layer)].flatMap(([layer, ofLayer]) => [
      `${capitalize(layer)}: ${tallyOf(ofLayer).words}`,
      ...ofLayer.filter(isListed).flatMap((check) => checkLines(withoutTold(check, causes))),
    ]),
    documentLines(details),
    trustLines(result),
    [limits, ...(checks.every(isListed) ? [] : ["--verbose lists every check."])],
  ];
  return paragraphs
    .filter(({ length }) => length > 0)
    .flatMap((lines, index) => (index > 0 ? ["", ...lines] : lines));
}

/** The findings that the reasons above have given already are not repeated under their check. */
function withoutTold(check: CheckOverview, causes: Overview["causes"]): CheckOverview {
  const told = new Set(
    causes.flatMap(({ direct }) => direct.flatMap(({ findings }) => findings.map(gistOf))),
  );
  const groups = check.groups.map((group) => {
    const findings = group.findings.filter((finding) => !told.has(gistOf(finding)));
    return { ...group, findings, total: group.total - (group.findings.length - findings.length) };
  });
  return { ...check, groups: groups.filter(({ findings }) => findings.length > 0) };
}

function trustLines({ computed_root, given_root, profile, rulebooks = [] }: Overview["result"]): string[] {
  if (computed_root === undefined) return [];
  return [
    `Rebuilt root  ${computed_root}`,
    `Trusted root  ${given_root ? `${given_root.value}  (${given_root.source}; from ${ORIGIN_WORDS[given_root.origin]})` : "none"}`,
    ...(profile
      ? [`Profile       ${profile.id} v${profile.version}${editedSuffix(profile)}  (${profile.source})`]
      : []),
    ...rulebooks.flatMap(({ id, version, sha256, source, tables = [] }) => [
      `Rulebook      ${id} v${version}  ${sha256}  (${source})`,
      ...tables.map((table) => `Table         ${table.name}  ${table.sha256}  (${table.source})`),
    ]),
  ];
}

function checkLines({ id, layer, title, status, summary, groups }: CheckOverview): string[] {
  if (layer === "weaknesses")
    return [
      `  ${STATUS_MARKS[status]} ${title}. ${summary}`,
      ...groups.flatMap(({ findings }) => findings).flatMap(findingLines),
    ];
  if (layer === "consistency")
    return [
      `  ${STATUS_MARKS[status]} ${title}: ${STATUS_WORDS[status]}. ${summary}`,
      ...groups.flatMap(groupLines),
    ];
  return [
    `  ${STATUS_MARKS[status]} ${id.padEnd(24)} ${STATUS_WORDS[status].padEnd(13)} ${summary}`,
    ...groups.flatMap(groupLines),
  ];
}

function groupLines({ code, severity, meaning, total, findings }: CodeGroup): string[] {
  // An open question, and a value that other cases share, are given in full: only their findings say where.
  if (severity === "notice" && !findings[0]?.other_cases && !findings[0]?.open_question)
    return [
      `      notice ${code}${total > 1 ? ` ×${total}` : ""}: ${total > 1 ? meaning : findings[0]?.message}`,
    ];
  const more =
    total > findings.length ? [`        … and ${count(total - findings.length, "more", "more")}`] : [];
  return [`      ${code}`, ...findings.flatMap(findingLines), ...more];
}

function findingLines(finding: Finding): string[] {
  const { message, input, path, entries, recorded, recomputed, accident, values = [] } = finding;
  if (values.length > 0) return [`        ${message}`, ...values.flatMap(valueLines)];
  const details = Object.entries({
    in: input && lastPartOf(input),
    at: path,
    entries: entries?.join(", "),
    recorded,
    [secondValueName(recomputed)]: recomputed,
    cause: accident,
  }).filter(([, value]) => value);
  return [
    `        ${message}`,
    ...details.map(([label, value = ""]) => `          ${label.padEnd(10)} ${truncate(value, 400)}`),
  ];
}

function valueLines({ record, label, value, node, input, path, row }: ComparedValue): string[] {
  if (row !== undefined) return [`          ${record}, ${label}: ${value}`];
  return [
    `          ${record} (event ${node}), ${label}: ${value}`,
    `            in ${lastPartOf(input)} at ${path}`,
  ];
}

function lastPartOf(input: string): string {
  return input.slice(input.lastIndexOf("/") + 1);
}
