import { messageOf } from "../../base/input-error.ts";
import type { Edit } from "../../evidence/case/index.ts";
import { engine } from "../engine/client.ts";
import { announce, NOTHING_SELECTED, type Simulation, useStore } from "./store.ts";

const QUIET_MS = 120;

/** Changes run one at a time, because each builds on the result of the one before. */
let queue: Promise<unknown> = Promise.resolve();

/** Resolves to an error message, or to undefined if the change was made. */
function changeSimulation(change: (current: Simulation) => Simulation): Promise<string | undefined> {
  const outcome = queue.then(async () => {
    const before = useStore.getState();
    if (before.openId === undefined) return undefined;
    const simulation = change(before.simulation ?? { edits: [], reseal: false });
    const slow = setTimeout(() => announce("Verifying the copy…"), QUIET_MS);
    try {
      await engine().simulate(before.openId, simulation.edits, simulation.reseal);
    } catch (error) {
      return messageOf(error);
    } finally {
      clearTimeout(slow);
    }
    const { revision, openId, selection } = useStore.getState();
    if (revision === before.revision && openId === before.openId) {
      useStore.setState({
        simulation,
        revision: revision + 1,
        selection: { key: selection.key, keys: selection.keys },
      });
    }
    return undefined;
  });
  queue = outcome;
  return outcome;
}

export function startSimulation(): void {
  changeSimulation((current) => current).then(announce);
}

export function addEdit(edit: Edit): Promise<string | undefined> {
  return changeSimulation((current) => ({ ...current, edits: [...current.edits, edit] }));
}

export function undoEdit(): void {
  changeSimulation((current) => ({ ...current, edits: current.edits.slice(0, -1) })).then(announce);
}

export function setReseal(reseal: boolean): void {
  changeSimulation((current) => ({ ...current, reseal })).then(announce);
}

export function endSimulation(): void {
  useStore.setState(({ revision }) => ({
    simulation: undefined,
    selection: NOTHING_SELECTED,
    revision: revision + 1,
  }));
}
