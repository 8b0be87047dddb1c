// The page's state: file handles, summaries, trust, selection and notes. None of it is written to browser storage.

import { create } from "zustand";
import type { Progress } from "../../base/job.ts";
import type { Edit } from "../../evidence/case/index.ts";
import { NO_REVIEWER } from "../../review/reviewer.ts";
import { withoutMisfits } from "../../verify/ids.ts";
import { NO_INPUTS } from "../../verify/inputs.ts";
import type { Disposition, Topic } from "../../verify/saved-review/review-entries.ts";
import type { ReviewerPart } from "../../verify/saved-review/saved-review.ts";
import type { PageInputs } from "../engine/page-inputs.ts";
import type { FirstCase } from "../engine/previews.ts";
import type { Row, Summary } from "../engine/summary.ts";

export interface RunningRun {
  state: "running";
  progress?: Progress;
  /** The case that the reviewer is reading meanwhile. */
  previewed?: FirstCase;
}

type Run = RunningRun | { state: "done"; summary: Summary } | { state: "stopped"; reason: string };

/** One selection drives every pane. */
export interface Selection {
  /** The element that the inspector shows. */
  key?: string;
  /** Every element to light up. */
  keys: readonly string[];
  /** The finding that was picked, if one was. */
  finding?: string;
  /** The tree leaf that was picked, where the element alone does not say which. */
  leaf?: number;
}

export interface Simulation {
  edits: readonly Edit[];
  reseal: boolean;
}

/** What a reviewer has typed or chosen, and not yet recorded. */
export interface Draft {
  disposition?: Disposition;
  overrule?: boolean;
  note?: string;
  about?: Topic;
  reference?: string;
}

export interface State {
  inputs: PageInputs;
  /** While a sample is open, the reviewer's own inputs are kept unchanged. */
  sample: { title: string; inputs: PageInputs; reviewer: ReviewerPart } | undefined;
  run: Run | undefined;
  /** Increases whenever the worker's results change, so that answers to earlier queries are discarded. */
  revision: number;
  /** The id of the open result. When it is undefined, the queue is shown. */
  openId: string | undefined;
  tab: string;
  selection: Selection;
  simulation: Simulation | undefined;
  reviewer: ReviewerPart;
  drafts: Readonly<Record<string, Draft>>;
  /** The offers of notes that were adopted or set aside. */
  answered: readonly string[];
  /** The ids of the saved reviews whose trust and entries the reviewer wants to answer one by one. */
  offeredSeparately: readonly string[];
  unsaved: boolean;
  /** A short-lived message, which screen readers also read out. */
  toast: string | undefined;
}

export const NOTHING_SELECTED: Selection = { keys: [] };

export const useStore = create<State>(() => ({
  inputs: NO_INPUTS,
  sample: undefined,
  run: undefined,
  revision: 0,
  openId: undefined,
  tab: "graph",
  selection: NOTHING_SELECTED,
  simulation: undefined,
  reviewer: NO_REVIEWER,
  drafts: {},
  answered: [],
  offeredSeparately: [],
  unsaved: false,
  toast: undefined,
}));

export function activeInputs({ sample, inputs }: State): PageInputs {
  return sample?.inputs ?? inputs;
}

export function activeReviewer({ sample, reviewer }: State): ReviewerPart {
  return sample?.reviewer ?? reviewer;
}

/** Something that the reviewer wrote is in no file. */
export function hasUnsavedNotes({ unsaved, drafts }: State): boolean {
  return unsaved || Object.keys(drafts).length > 0;
}

export function summaryIn({ run }: State): Summary | undefined {
  return run?.state === "done" ? run.summary : undefined;
}

/** The open result's row, unless that result is embedded in a case. */
export function openRowIn(state: State): Row | undefined {
  return summaryIn(state)?.rows.find(({ id }) => id === state.openId);
}

export function openCaseIn(state: State): Row | undefined {
  const row = openRowIn(state);
  return row?.kind === "case" ? row : undefined;
}

export function rowWithId({ rows, innerRows }: Summary, wanted: string | undefined): Row | undefined {
  return rows.find(({ id }) => id === wanted) ?? innerRows.find(({ id }) => id === wanted);
}

/** A case gets another id when a new rule shows that its document was swapped, and the old one back without that rule. */
export function rowThatWas(summary: Summary, id: string): Row | undefined {
  return rowWithId(summary, id) ?? summary.rows.find((row) => withoutMisfits(row.id) === withoutMisfits(id));
}

export function announce(toast: string | undefined): void {
  useStore.setState({ toast });
}
