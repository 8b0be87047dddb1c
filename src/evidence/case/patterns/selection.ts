// Weighs the candidates, best first, and keeps those that add something and accuse no case that looks sound.
import { counter, groupBy } from "../../../base/collections.ts";
import type { Job } from "../../../base/job.ts";
import type { Context } from "../../../core/context.ts";
import { type DraftRule, type DraftTable, namesIn, newCondition } from "../authoring/draft.ts";
import { type Candidate, constant, type Kind } from "./candidate.ts";
import { standApart } from "./gap.ts";
import { Known } from "./implied.ts";
import type { Addition } from "./pattern.ts";
import { type Cases, few, LEAST_CASES, most } from "./shares.ts";
import { ASSUMED_OFFSET, type Column, type Table } from "./tables.ts";
import { type Trial, tryPattern } from "./trial.ts";
import { type Variation, variationBehind } from "./variations.ts";

/** Of each kind, besides those that find a case. */
const MOST_UNBROKEN = 6;

export interface Kept {
  addition: Addition;
  trial: Trial;
}

export class Selection {
  readonly kept: Kept[] = [];
  readonly #cases: readonly Context[];
  readonly #tables: readonly Table[];
  readonly #variations: readonly Variation[];
  readonly #known = new Known();
  /** The cases that break a pattern that was kept. */
  readonly #found = new Set<number>();
  readonly #countUnbroken = counter<Kind>();

  constructor(cases: readonly Context[], tables: readonly Table[], variations: readonly Variation[]) {
    this.#cases = cases;
    this.#tables = tables;
    this.#variations = variations;
  }

  /** If the files are not in the delivery, nearly every case breaks it, and it is dropped. */
  *considerDocument({ name, sha256 }: { name: Column; sha256: Column }): Job<void> {
    const addition = additionOf({ name: name.name, sha256: sha256.name }, [name, sha256]);
    const trial = yield* tryPattern(this.#cases, addition);
    if (trial && trial.judged.size > 0 && trial.broken.size <= few(trial.judged.size))
      this.#keep(addition, trial);
  }

  *consider(candidates: readonly Candidate[]): Job<void> {
    const isTentative = (one: Candidate): boolean => one.isTentative === true || this.#isMarginal(one.rule);
    const waiting: Candidate[] = [];
    for (const candidate of candidates.filter((one) => !isTentative(one)))
      if ((yield* this.#weigh(candidate)) === "too many") waiting.push(candidate);
    // By now other patterns may have found what is wrong with the cases that break these.
    for (const candidate of waiting) yield* this.#weigh(candidate);
    for (const candidate of candidates.filter(isTentative).sort((a, b) => a.breaks.size - b.breaks.size))
      yield* this.#weigh({ ...candidate, isTentative: true });
  }

  *#weigh(candidate: Candidate): Job<"kept" | "dropped" | "too many"> {
    yield { stage: "Trying the patterns", done: this.kept.length, total: this.kept.length + 1 };
    const { kind, rule, isTentative, gap } = candidate;
    const unfound = (cases: Iterable<number>): number[] => [...cases].filter((at) => !this.#found.has(at));
    const expected = unfound(candidate.breaks);
    if (expected.length === 0 && (isTentative || this.#known.implies(candidate))) return "dropped";
    if (candidate.breaks.size === 0 && this.#countUnbroken(kind) > MOST_UNBROKEN) return "dropped";
    if (gap && !standApart(expected, gap)) return "dropped";

    const columns = this.#columnsIn(rule);
    const addition = additionOf(rule, columns);
    const trial = yield* tryPattern(this.#cases, addition);
    if (!trial || trial.judged.size < Math.min(LEAST_CASES, this.#cases.length / 2)) return "dropped";
    const { judged, broken } = trial;
    const breaks: Cases = new Set(broken.keys());
    // One value throughout was weighed column by column, and may have many.
    if (rule.form !== "same") {
      const variation = variationBehind(this.#variations, breaks, judged, columns);
      const narrowed = variation && this.#without(variation, candidate);
      if (variation) return narrowed ? yield* this.#weigh(narrowed) : "dropped";
      if (breaks.size > most(judged.size)) return "dropped";
      if (unfound(breaks).length > few(judged.size)) return "too many";
    }
    if (unfound(breaks).some((at) => this.#onlyLacks(candidate, trial, at))) return "too many";
    this.#known.add(candidate);
    this.#keep(addition, trial);
    return "kept";
  }

  /**
   * It reads an optional value, which adds a notice to each case without it. Or it judges a record beside the steps
   * that the profile lists.
   */
  #isMarginal(rule: DraftRule): boolean {
    const columns = this.#columnsIn(rule);
    const listsSteps = (this.#cases[0]?.profile.types.size ?? 0) > 2;
    const isAside = ({ table }: Column): boolean =>
      !table.isRequired && table.cases.size > this.#cases.length / 2;
    return (
      columns.some(({ optional }) => optional) ||
      (listsSteps && rule.form !== "same" && columns.some(isAside))
    );
  }

  #keep(addition: Addition, trial: Trial): void {
    this.kept.push({ addition, trial });
    for (const at of trial.broken.keys()) this.#found.add(at);
  }

  /** The case has an empty list, or lacks a record that nothing demands. A sound case may. */
  #onlyLacks({ rule, needsPartner }: Candidate, { broken }: Trial, at: number): boolean {
    const partners = this.#tables.find(({ name }) => name === rule.partners);
    const isAtFault = partners?.cases.has(at) ? needsPartner : partners?.isRequired;
    return (broken.get(at)?.check.findings ?? []).some(
      ({ code, facts }) => code === "RULE_NOT_APPLIED" || (facts.kind === "no partner" && !isAtFault),
    );
  }

  /** The rule for the cases that have no such record, if a rule can say that. */
  #without({ eventType, each, path, cases }: Variation, candidate: Candidate): Candidate | undefined {
    const { rule, breaks } = candidate;
    const table = this.#tables.find((one) => one.eventType === eventType && one.each === each);
    if (!table || path !== undefined || rule.form !== "each") return undefined;
    const none = newCondition({ kind: "count", name: table.name }, "=", constant(0));
    return {
      ...candidate,
      rule: { ...rule, when: [...rule.when, none] },
      breaks: new Set([...breaks].filter((at) => !cases.has(at))),
    };
  }

  /** A table joins a rulebook with its columns, so one that is only counted brings its first. */
  #columnsIn(rule: DraftRule): Column[] {
    const names = namesIn(rule);
    return this.#tables.flatMap(({ name: table, columns }) => {
      const named = columns.filter(({ name }) => names.has(name));
      return named.length === 0 && names.has(table) ? columns.slice(0, 1) : named;
    });
  }
}

function additionOf(asks: Addition["asks"], columns: readonly Column[]): Addition {
  const tables = [...groupBy(columns, ({ table }) => table)].map(
    ([{ drafted }, some]): DraftTable => ({ ...drafted, columns: some.map((column) => column.drafted) }),
  );
  return { tables, asks, utcOffset: columns.some(({ clock }) => clock === "local") ? ASSUMED_OFFSET : "" };
}
