import { proxy } from "comlink";
import { messageOf } from "../../base/input-error.ts";
import type { Progress } from "../../base/job.ts";
import { withoutMisfits } from "../../verify/ids.ts";
import { engine, onEngineCrash } from "../engine/client.ts";
import type { FirstCase } from "../engine/previews.ts";
import { inputsToSend } from "../engine/send-inputs.ts";
import type { Row, Summary } from "../engine/summary.ts";
import { copyPins } from "../graph/use-pins.ts";
import { notesAfterRun } from "./review.ts";
import {
  activeInputs,
  NOTHING_SELECTED,
  type RunningRun,
  rowThatWas,
  type State,
  useStore,
} from "./store.ts";

/** Each file's SHA-256 when it was first read, to notice if a later reading differs. */
const firstDigests = new Map<string, string | undefined>();
/** The results seen so far, so that a newly arrived one can be opened. */
let knownIds: ReadonlySet<string> = new Set();

/** Applies a change and verifies again. The old decision is cleared at once, and results of earlier runs are ignored. */
export function verifyAfter(change: Partial<State>): void {
  const revision = useStore.getState().revision + 1;
  useStore.setState({
    ...change,
    revision,
    run: { state: "running" },
    selection: NOTHING_SELECTED,
    simulation: undefined,
  });
  const state = useStore.getState();
  const ifCurrent = (update: () => Partial<State>): void => {
    if (useStore.getState().revision === revision) useStore.setState(update());
  };
  const onProgress = (progress: Progress): void => ifCurrent(() => whileRunning({ progress }));
  const { sent, contents } = inputsToSend(activeInputs(state));
  engine()
    .evaluate(state.sample ? "sample" : "own", sent, proxy(contents), proxy(onProgress))
    .then(
      (summary) => ifCurrent(() => finished(summary)),
      (error: unknown) =>
        ifCurrent(() =>
          stopped(
            `Verifying stopped on a fault in CaseVerify, which says nothing about the evidence: ${messageOf(error)}`,
          ),
        ),
    );
}

/** With no case, shows the list of the first cases again. */
export function preview(previewed: FirstCase | undefined): void {
  useStore.setState({ ...whileRunning({ previewed }), selection: NOTHING_SELECTED, tab: "graph" });
}

function whileRunning(change: Omit<RunningRun, "state">): Partial<State> {
  const { run } = useStore.getState();
  return run?.state === "running" ? { run: { ...run, ...change } } : {};
}

export function cancelRun(): void {
  engine().cancel();
  useStore.setState(stopped("Verifying was cancelled. Nothing has been decided."));
}

onEngineCrash((message) =>
  useStore.setState(stopped(`The verifier stopped (${message}). Your files and notes are still here.`)),
);

function stopped(reason: string): Partial<State> {
  return {
    run: { state: "stopped", reason },
    revision: useStore.getState().revision + 1,
    simulation: undefined,
  };
}

function finished(summary: Summary): Partial<State> {
  const state = useStore.getState();
  const { evidence, trust } = activeInputs(state);
  const changed = [...evidence, ...trust].find(({ id }) => {
    const digest = summary.digests.get(id);
    if (!firstDigests.get(id)) firstDigests.set(id, digest);
    return digest !== undefined && firstDigests.get(id) !== digest;
  });
  if (changed)
    return stopped(`${changed.name} has changed on disk since it was opened. Close it and open it again.`);
  return {
    run: { state: "done", summary },
    openId: idToOpen(summary, state),
    ...notesAfterRun(summary, state),
  };
}

/**
 * A case whose preview is being read stays on the screen. Failing that, opens the new result if there is one, or the
 * queue if there are several. Otherwise the open result stays open.
 */
function idToOpen(summary: Summary, { openId, sample, run }: State): string | undefined {
  const { rows } = summary;
  const ids = new Set(rows.map(({ id }) => id));
  // A result that only has another id now has not arrived.
  const gone = new Set([...knownIds].filter((id) => !ids.has(id)).map(withoutMisfits));
  const arrived = rows.filter(({ id }) => !knownIds.has(id) && !gone.has(withoutMisfits(id)));
  if (!sample) knownIds = ids;
  const previewed = run?.state === "running" ? run.previewed : undefined;
  const decided = previewed && rowOf(previewed, summary);
  if (decided) {
    copyPins(previewed.id, decided.id);
    return decided.id;
  }
  const was = openId === undefined ? undefined : rowThatWas(summary, openId);
  const stays = was?.laterEdition ?? was?.id;
  if (rows.length === 1) return stays ?? rows[0]?.id;
  if (arrived.length > 0) return arrived.length === 1 ? arrived[0]?.id : undefined;
  return stays;
}

function rowOf({ id }: FirstCase, { rows }: Summary): Row | undefined {
  return rows.find(({ itemId }) => withoutMisfits(itemId) === id);
}
