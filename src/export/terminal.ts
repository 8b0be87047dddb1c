// The readable report. Every line passes through `visible`, so evidence cannot drive the terminal.

import { groupBy, unique } from "../base/collections.ts";
import { capitalize, count, listOf, quote, truncate, visible } from "../base/text.ts";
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
  TONE_MARKS,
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
import { documentsOf } from "./documents.ts";

const FINDINGS_PER_CODE = 5;
/** A longer queue gets one line for each result. */
export const DETAILED_RESULTS = 3;
const LINES_PER_LIST = 20;

/** A line that is false or undefined is left out. */
export type Line = string | false | undefined;

/** `isVerbose` lists the checks that passed too, and lays open repeated notices and each result of a long queue. */
export function terminalReport({ report, allDetails }: Published, isVerbose: boolean = false): string {
  const main = allDetails.filter(({ result }) => !result.advisory);
  const fileLabel = fileLabeller(allDetails);
  const isQueue = main.length > DETAILED_RESULTS;
  const results =
    isQueue && !isVerbose
      ? [main.map((details) => queueLine(details, fileLabel(details)))]
      : allDetails.flatMap((details) =>
          details.result.advisory
            ? [advisoryLines(details)]
            : paragraphsOn(details, fileLabel(details), isVerbose),
        );
  const repeats = report.reconciliation
    .filter(({ kind }) => kind === "several-submissions")
    .map(({ message }) => `Note: ${message}`);
  const stamps = (report.time_stamps ?? []).map(
    (stamp) => `Time-stamp ${stamp.file} is ${describeStamp(stamp)}.`,
  );
  const needsTotals = main.length > 1 || (main.length > 0 && report.errors.length > 0);
  return printable([
    ...results,
    [isQueue && onSealersWord(report.results)],
    [...firstLines(stamps, "time-stamp"), stamps.length > 0 && NO_REVOCATION],
    [...noteLines(report.notes), ...repeats],
    [needsTotals && totalsOf(report).sentence],
  ]);
}

/** `noun` names what one line is about. */
function firstLines(lines: readonly string[], noun: string, indent: string = ""): string[] {
  const more = lines.length - LINES_PER_LIST;
  const rest = more > 0 ? [`… and ${count(more, `more ${noun}`)}: see --json.`] : [];
  return [...lines.slice(0, LINES_PER_LIST), ...rest].map((line) => indent + line);
}

/** A note that is the same for many files is given once. */
function noteLines(notes: Report["notes"]): string[] {
  const lines = [...groupBy(notes, ({ kind, message }) => `${kind} ${message}`).values()].map((same) => {
    const [{ kind, message }] = same;
    return `${capitalize(kind)}: ${listOf(unique(same.map(({ input }) => input)), 2)}: ${message}`;
  });
  return firstLines(lines, "note");
}

function documentLines(details: Judged): Line[] {
  const lines = documentsOf(details).map(
    ({ tone, name, event, outcome, file }) =>
      `${TONE_MARKS[tone]} ${name} (${event.title}, event ${quote(event.id)}): ${outcome}${file ? `  (${file.name})` : ""}`,
  );
  return [lines.length > 0 && "Documents", ...firstLines(lines, "document", "  ")];
}

export function terminalErrors({ errors }: Pick<Report, "errors">): string {
  return printable([errors.map(({ input, message }) => `Error: ${input ? `${input}: ` : ""}${message}`)]);
}

/** A blank line parts the blocks. */
export function printable(blocks: readonly (readonly Line[])[]): string {
  return blocks
    .map((lines) => lines.filter((line) => typeof line === "string"))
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

function advisoryLines({ result, words }: Judged): Line[] {
  if (result.later_edition)
    return [`${result.inputs[0]} is an earlier edition of case ${result.subject}. The latest one counts.`];
  const failures = result.checks.flatMap(({ findings }) => findings).filter(isFailure);
  return [
    `${result.kind === "traffic" ? "Protocol audit" : `${words.subject} ${result.subject}`} (advisory): ${result.summary}`,
    ...failures.slice(0, FINDINGS_PER_CODE).map(({ code, message }) => `  ${code}: ${message}`),
    failures.length > FINDINGS_PER_CODE && "  … and more: see --json.",
  ];
}

function paragraphsOn(details: Judged, file: string, isVerbose: boolean): Line[][] {
  const { result, checks, words, limits, questions, qualifiers, causes } = overviewOf(
    details,
    FINDINGS_PER_CODE,
  );
  const isListed = ({ status, groups }: CheckOverview): boolean =>
    isVerbose || groups.length > 0 || status === "FAIL" || status === "INCONCLUSIVE";
  return [
    [
      `${outcomeOf(result)}  ${result.subject}  (${[file, ...result.inputs.slice(1)].join(", ")})`,
      result.summary,
      editionSentence(result),
    ],
    ...causes.map(({ sentence, ask, direct }) => [
      `Why: ${sentence}`,
      ...direct.flatMap((group) => groupLines(group, isVerbose)).map((line) => line.slice(4)),
      `  Next: ${ask}`,
    ]),
    [
      ...questions.map(({ code, question, ask }) => `Open question ${code}: ${question} ${ask}`),
      !result.anchored &&
        !hasFailed(result) &&
        words.anchorAdvice !== undefined &&
        `Next: ${words.anchorAdvice}`,
    ],
    [
      result.kind === "case" && !hasRules(result) && "No rule was applied, so no values were compared.",
      ...qualifiers.map(({ code, meaning }) => `Qualified by ${code}: ${meaning}`),
      result.custody?.summary,
      result.traffic && describeCapture(result.traffic),
    ],
    [...groupBy(checks, ({ layer }) => layer)].flatMap(([layer, ofLayer]) => [
      `${capitalize(layer)}: ${tallyOf(ofLayer).words}`,
      ...ofLayer.filter(isListed).flatMap((check) => checkLines(withoutTold(check, causes), isVerbose)),
    ]),
    documentLines(details),
    trustLines(result),
    [limits, !checks.every(isListed) && "--verbose lists every check."],
  ];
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

function trustLines({ computed_root, given_root, profile, rulebooks = [] }: Overview["result"]): Line[] {
  if (computed_root === undefined) return [];
  return [
    `Rebuilt root  ${computed_root}`,
    `Trusted root  ${given_root ? `${given_root.value}  (${given_root.source}; from ${ORIGIN_WORDS[given_root.origin]})` : "none"}`,
    profile && `Profile       ${profile.id} v${profile.version}${editedSuffix(profile)}  (${profile.source})`,
    ...rulebooks.flatMap(({ id, version, sha256, source, tables = [] }) => [
      `Rulebook      ${id} v${version}  ${sha256}  (${source})`,
      ...tables.map((table) => `Table         ${table.name}  ${table.sha256}  (${table.source})`),
    ]),
  ];
}

function checkLines(
  { id, layer, title, status, summary, groups }: CheckOverview,
  isVerbose: boolean,
): string[] {
  const [mark, words] = [STATUS_MARKS[status], STATUS_WORDS[status]];
  if (layer === "weaknesses")
    return [
      `  ${mark} ${title}. ${summary}`,
      ...groups.flatMap(({ findings }) => findings.flatMap(findingLines)),
    ];
  const outcome = layer === "consistency" ? `${title}: ${words}.` : `${id.padEnd(24)} ${words.padEnd(13)}`;
  return [`  ${mark} ${outcome} ${summary}`, ...groups.flatMap((group) => groupLines(group, isVerbose))];
}

function groupLines({ code, severity, meaning, total, findings }: CodeGroup, isVerbose: boolean): string[] {
  // An open question, and a value that other cases share, are given in full: only their findings say where.
  const isPlainNotice = severity === "notice" && !findings[0]?.other_cases && !findings[0]?.open_question;
  if (isPlainNotice && !(isVerbose && total > 1))
    return [
      `      notice ${code}${total > 1 ? ` ×${total}` : ""}: ${total > 1 ? meaning : findings[0]?.message}`,
    ];
  const more =
    total > findings.length ? [`        … and ${count(total - findings.length, "more", "more")}`] : [];
  return [`      ${isPlainNotice ? "notice " : ""}${code}`, ...findings.flatMap(findingLines), ...more];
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
