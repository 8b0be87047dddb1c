// Which files a result is about, and what it was judged by.
import { addTo, memoize, unique } from "../base/collections.ts";
import { count } from "../base/text.ts";
import type { Overview } from "../result/overview.ts";
import type { InputRecord, Report } from "../result/report.ts";
import { ORIGIN_WORDS } from "../trust/root.ts";
import { type Content, code, facts, html, lines, type Markup } from "./html.ts";

const INPUTS_LISTED = 40;

export function identitySection({ result }: Overview, report: Report): Markup {
  const { given_root: given, profile, computed_root: rebuilt } = result;
  const files = filesBehind(result, report);
  const listed = files
    .slice(0, INPUTS_LISTED)
    .map(
      ({ name, bytes, sha256 }) =>
        html`${name} <span class="muted">(${count(bytes, "byte")})</span><br>${code(`SHA-256 ${sha256}`)}`,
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
            `From ${ORIGIN_WORDS[given.origin]}: ${given.source}`,
            !result.anchored && "It anchors nothing.",
          ])
        : rebuilt && "None was given.",
    ],
    [
      "Trust used",
      rebuilt === undefined && !(result.advisory && result.kind === "traffic") && trustLines(report),
    ],
    [
      "Profile",
      profile &&
        lines([
          `${profile.title} (${profile.id}, version ${profile.version}): ${profile.source}`,
          code(profile.sha256),
        ]),
    ],
  ]);
}

/** Each input by its own name and by those of the folders that hold it, so that a long queue is not searched anew for each result. */
const inputsByName: (report: Report) => ReadonlyMap<string, InputRecord[]> = memoize(({ inputs }) => {
  const byName = new Map<string, InputRecord[]>();
  for (const record of inputs)
    for (const name of [record.name, ...holdersOf(record.name)]) addTo(byName, name, record);
  return byName;
});

function holdersOf(name: string): string[] {
  return [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));
}

/** A result's files or folder, after any archives that they came in. */
function filesBehind({ inputs }: Overview["result"], report: Report): InputRecord[] {
  const byName = inputsByName(report);
  const archives = inputs.flatMap(holdersOf).flatMap((holder) => {
    const first = byName.get(holder)?.[0];
    return first?.name === holder ? first : [];
  });
  return unique([...archives, ...inputs.flatMap((input) => byName.get(input) ?? [])]);
}

/** For evidence that keys anchor, and not a root. */
function trustLines({ trust }: Report): Content {
  const used = trust.filter(({ kind }) => !["root", "file", "profile", "chosen-profile"].includes(kind));
  if (used.length === 0) return "None was given.";
  return lines(
    used
      .slice(0, INPUTS_LISTED)
      .map(
        ({ kind, value, source }) => html`${kind} ${code(value)} <span class="muted">from ${source}</span>`,
      ),
  );
}
