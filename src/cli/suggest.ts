import { format, parse } from "node:path";
import { fileNamePart } from "../base/file-name.ts";
import { InputError } from "../base/input-error.ts";
import { Runner } from "../base/job.ts";
import { count } from "../base/text.ts";
import { writeDraft } from "../evidence/case/authoring/index.ts";
import { casesAmong, type VerifiedCase } from "../evidence/case/index.ts";
import {
  areUncovered,
  findPatterns,
  grownBy,
  headlineFor,
  ownRulebookOf,
  type Pattern,
  peersAmong,
  rulebookFor,
  type Search,
  tallyFor,
} from "../evidence/case/patterns/index.ts";
import { printable, terminalErrors } from "../export/terminal.ts";
import { nodeHasher } from "../node/hasher.ts";
import { OFFICE } from "../report/audience.ts";
import { inputsFor } from "../verify/request.ts";
import { Workspace } from "../verify/workspace.ts";
import { published } from "../views/published.ts";
import { sourcesAt } from "./files.ts";
import { refuseExisting, writeNewFiles } from "./output.ts";
import { withProgress } from "./progress.ts";
import { TRUST_FLAGS, trustFrom } from "./trust-flags.ts";
import { parseCommandLine } from "./usage.ts";

export async function suggestCommand(args: string[]): Promise<number> {
  const { values, positionals } = parseCommandLine(args, { ...TRUST_FLAGS, out: { type: "string" } });
  const { out } = values;
  if (positionals.length === 0 || !out)
    throw new InputError("Name the cases, and the rulebook to write with --out. See caseverify --help.");
  refuseExisting([out]);
  const inputs = { ...inputsFor(sourcesAt(positionals), trustFrom(values)), audit: "none" } as const;
  const { report, allDetails } = await withProgress((options) =>
    new Workspace().evaluate(inputs, { ...options, hasher: nodeHasher }),
  );
  const details = [...allDetails.values()];
  if (report.errors.length > 0)
    process.stderr.write(terminalErrors(published(report, details, OFFICE).report));
  const cases = casesAmong(details);

  const books: { search: Search; path: string; content: string }[] = [];
  const groups = peersAmong(cases).filter(areUncovered);
  for (const peers of groups) {
    const search = await withProgress((options) => new Runner(options).run(findPatterns(peers, OFFICE)));
    if (search.patterns.length === 0) continue;
    const path = books.length === 0 ? out : besideFile(out, search.profile.id);
    const draft = grownBy(rulebookFor(peers), search.patterns, ownRulebookOf(peers) !== undefined);
    books.push({ search, path, content: writeDraft(draft) });
  }
  const leftOut = whatWasLeftOut(cases, groups.flat().length);
  if (books.length === 0)
    throw new InputError(
      [headlineFor(groups.flat().length, []), ...leftOut, "Nothing was written."].join(" "),
    );
  writeNewFiles(books);
  process.stdout.write(
    printable([
      ...books.flatMap(({ search: { profile, searched, patterns }, path }) => [
        [`${profile.title}: ${headlineFor(searched, patterns)}`],
        ...patterns.map(linesOn),
        [
          `Wrote ${count(patterns.length, "pattern")} to ${path}. Read them, and then give the file to verify with --trust.`,
        ],
      ]),
      leftOut,
    ]),
  );
  return report.errors.length > 0 ? 2 : 0;
}

/** A rulebook is for one profile, so the cases of a second get rules.PROFILE.json beside rules.json. */
function besideFile(path: string, profileId: string): string {
  const { dir, name, ext } = parse(path);
  return format({ dir, name: `${name}.${fileNamePart(profileId)}`, ext });
}

function whatWasLeftOut(cases: readonly VerifiedCase[], searched: number): string[] {
  const altered = cases.filter(({ isIntact }) => !isIntact).length;
  const covered = cases.length - altered - searched;
  return [
    ...(altered > 0 ? [`Left out ${count(altered, "altered case")}.`] : []),
    ...(covered > 0 ? [`Left out ${count(covered, "case")} that a rulebook covers.`] : []),
  ];
}

function linesOn(pattern: Pattern): string[] {
  return [
    `${pattern.sentence}.`,
    `  ${tallyFor(pattern)}`,
    ...pattern.breaking.map(({ subject, messages }) => `  ${subject}  ${messages.join(" ")}`),
  ];
}
