// Which files a result is about, and what it was judged by.

import { uniqueBy } from "../base/collections.ts";
import { count } from "../base/text.ts";
import { originWords } from "../report/outcome.ts";
import { editedSuffix } from "../report/profile-name.ts";
import type { Report, Result } from "../report/report.ts";
import type { Basis } from "../views/basis.ts";
import type { Overview } from "../views/overview.ts";
import { andMore, type Content, code, facts, html, lines, type Markup, muted } from "./html.ts";

const INPUTS_LISTED = 40;

export function identitySection({ result }: Overview, basis: Basis): Markup {
  const { given_root: given, profile, computed_root: rebuilt } = result;
  const { files } = basis;
  const listed = files
    .slice(0, INPUTS_LISTED)
    .map(
      ({ name, bytes, sha256 }) =>
        html`${name} ${muted(`(${count(bytes, "byte")})`)}<br>${code(`SHA-256 ${sha256}`)}`,
    );
  return facts([
    [
      result.simulation ? "Copied from" : "Input",
      !result.advisory &&
        lines([
          ...listed,
          files.length > INPUTS_LISTED && `and ${count(files.length - INPUTS_LISTED, "more file")}`,
        ]),
    ],
    ["Rebuilt root", rebuilt && code(rebuilt)],
    [
      given && !result.anchored ? "Root given" : "Trusted root",
      given
        ? lines([
            code(given.value),
            `From ${originWords(result, given.origin)}: ${given.source}`,
            !result.anchored && "It anchors nothing.",
          ])
        : rebuilt &&
          (result.root_problems
            ? lines(["None was used.", ...result.root_problems])
            : "None that could be read was given for this case."),
    ],
    [
      "Trust used",
      !(result.advisory && result.kind === "traffic") && trustLines(basis, rebuilt === undefined),
    ],
    [
      "Profile",
      profile &&
        lines([
          `${profile.title}${editedSuffix(profile)} (${profile.id}, version ${profile.version}): ${profile.source}`,
          code(profile.sha256),
        ]),
    ],
    [
      "Rulebooks",
      result.kind === "case" &&
        (result.rulebooks
          ? rulebookLines(result.rulebooks)
          : "None was applied, so no values were compared."),
    ],
  ]);
}

/** Those of all these results, each once. */
export function rulebooksSection({ results }: Report): Content {
  const all = results.flatMap(({ rulebooks = [] }) => rulebooks);
  return (
    all.length > 0 && html`<h2>Rulebooks applied</h2>${rulebookLines(uniqueBy(all, ({ sha256 }) => sha256))}`
  );
}

function rulebookLines(rulebooks: NonNullable<Result["rulebooks"]>): Markup {
  return lines(
    rulebooks.flatMap(({ title, id, version, source, sha256, tables = [] }) => [
      `${title} (${id}, version ${version}): ${source}`,
      code(sha256),
      ...tables.flatMap((table) => [`Its table ${table.name}: ${table.source}`, code(table.sha256)]),
    ]),
  );
}

/** The keys and settings. A root, a profile and rulebooks have rows of their own. */
function trustLines({ trust }: Basis, isAnchoredByKeys: boolean): Content {
  const used = trust().filter(
    ({ kind }) => !["root", "case", "profile", "chosen-profile", "rulebook", "table"].includes(kind),
  );
  if (used.length === 0) return isAnchoredByKeys && "None was given for this evidence.";
  const listed = used
    .slice(0, INPUTS_LISTED)
    .map(({ kind, value, source }) => html`${kind} ${code(value)} ${muted(`from ${source}`)}`);
  return [lines(listed), andMore(used.length - listed.length, "more", "more")];
}
