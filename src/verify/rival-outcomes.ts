// What each of the rival versions of a rulebook or a table would decide, so that a reviewer can choose between them.
import { groupBy, unique } from "../base/collections.ts";
import type { Runner } from "../base/job.ts";
import { Diagnostics } from "../report/diagnostics.ts";
import type { Result } from "../report/report.ts";
import { withoutPieces } from "../trust/pieces.ts";
import { referencesOf } from "../trust/tables/references.ts";
import { rivalsIn } from "../trust/versions.ts";
import { judge } from "./judge.ts";
import type { Evaluation } from "./workspace.ts";

type Outcome = Pick<Result, "decision" | "reason_codes">;

export interface RivalOutcomes {
  cases: number;
  /** The cases on which the versions differ, each with its outcome under every version that can judge it. */
  differing: { id: string; subject: string; outcomes: (Outcome | undefined)[] }[];
  /** For each version: why it cannot be tried, if it cannot. */
  faults: (string | undefined)[];
}

/** For the first of the rivalries. Of any other, the first version is used meanwhile. */
export async function rivalOutcomes({ evidence, trust }: Evaluation, runner: Runner): Promise<RivalOutcomes> {
  const [{ versions = [] } = {}, ...later] = rivalsIn(trust);
  const runs: { results: Map<string, Result>; fault: string | undefined }[] = [];
  for (const chosen of versions) {
    const unused = [
      ...versions.filter((one) => one !== chosen),
      ...later.flatMap((one) => one.versions.slice(1)),
    ];
    const kept = withoutPieces(
      { rulebooks: trust.rulebooks, tables: trust.tables },
      unused.map(({ digest }) => digest),
    );
    const diagnostics = new Diagnostics();
    const references = referencesOf(kept.rulebooks, kept.tables, diagnostics);
    const judged =
      references &&
      (await judge(
        {
          evidence,
          trust: { ...trust, ...kept, references, lacksRules: false },
          extent: { audit: "none", isLean: true },
        },
        runner,
        new Diagnostics(),
      ));
    const cases = judged?.report.results.filter(({ kind }) => kind === "case") ?? [];
    runs.push({
      results: new Map(cases.map((result) => [result.id, result])),
      fault: diagnostics.errors[0]?.message,
    });
  }
  const all = [
    ...groupBy(
      runs.flatMap(({ results }) => [...results.values()]),
      ({ id }) => id,
    ).values(),
  ];
  const compared = all.map(([{ id, subject }]) => ({
    id,
    subject,
    outcomes: runs.map(({ results }) => {
      const result = results.get(id);
      return result && { decision: result.decision, reason_codes: result.reason_codes };
    }),
  }));
  return {
    cases: all.length,
    differing: compared.filter(
      ({ outcomes }) => unique(outcomes.map((one) => JSON.stringify(one))).length > 1,
    ),
    faults: runs.map(({ fault }) => fault),
  };
}
