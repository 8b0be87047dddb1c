import { FlaskConical, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { endSimulation, setReseal, startSimulation, undoEdit } from "../store/simulation.ts";
import { useStore } from "../store/store.ts";
import { Button, Checkbox, focusOnArrival, Text } from "../ui/index.ts";

export function WhatIfButton(): ReactNode {
  return (
    <Button
      className="quiet"
      aria-label="What if…"
      title="Change a copy, and see what the decision would be"
      onClick={startSimulation}
    >
      <FlaskConical /> <span className="where-room">What if…</span>
    </Button>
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
          "Select an event or a link. Try another value, or alter a raw field."
        ) : (
          <Text>{`${changes.join(". ")}.`}</Text>
        )}
      </p>
      <Checkbox className="word" checked={simulation?.reseal ?? false} onChange={setReseal}>
        Reseal
      </Checkbox>
      <Button disabled={simulation?.edits.length === 0} onClick={undoEdit}>
        <Undo2 /> Undo
      </Button>
      <Button ref={focusOnArrival} onClick={endSimulation}>
        Back to the evidence
      </Button>
    </section>
  );
}
