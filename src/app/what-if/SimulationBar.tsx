import { FlaskConical, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { endSimulation, setReseal, startSimulation, undoEdit } from "../store/simulation.ts";
import { useStore } from "../store/store.ts";
import { focusOnArrival } from "../ui/focus.ts";
import { Text } from "../ui/Text.tsx";

export function WhatIfButton(): ReactNode {
  return (
    <button
      type="button"
      className="quiet"
      title="Change a copy, and see what the decision would be"
      onClick={startSimulation}
    >
      <FlaskConical /> What if…
    </button>
  );
}

export function SimulationBar({ changes }: { changes: readonly string[] }): ReactNode {
  const simulation = useStore((state) => state.simulation);
  return (
    <section className="strip simulation" aria-label="Simulation">
      <FlaskConical />
      <p>
        <strong>SIMULATION on a copy.</strong>{" "}
        {changes.length === 0 ? (
          "Select an event or a link, then change it in the inspector."
        ) : (
          <Text>{`${changes.join(". ")}.`}</Text>
        )}
      </p>
      <label className="row word">
        <input
          type="checkbox"
          checked={simulation?.reseal ?? false}
          onChange={({ target }) => setReseal(target.checked)}
        />{" "}
        Reseal
      </label>
      <button type="button" disabled={simulation?.edits.length === 0} onClick={undoEdit}>
        <Undo2 /> Undo
      </button>
      <button type="button" ref={focusOnArrival} onClick={endSimulation}>
        Back to the evidence
      </button>
    </section>
  );
}
