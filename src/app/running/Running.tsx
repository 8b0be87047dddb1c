import { Hourglass } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Progress } from "../../base/job.ts";
import { formatNumber } from "../../base/text.ts";
import type { FirstCase } from "../engine/previews.ts";
import { ask } from "../engine/use-query.ts";
import { cancelRun, preview } from "../store/run.ts";
import type { RunningRun } from "../store/store.ts";
import { Button, Fact, Link, PaneBoundary, Scroller, Table, Text } from "../ui/index.ts";
import { Preview } from "./Preview.tsx";

/** A run that is over sooner than this lists no cases. */
const ASK_EVERY_MS = 400;

/** The progress of a run and, if it is a long one over several cases, the first of them to read meanwhile. */
export function Running({ run: { progress, previewed } }: { run: RunningRun }): ReactNode {
  const cases = useFirstCases();
  if (cases.length < 2)
    return (
      <div className="placeholder running">
        <RunProgress progress={progress} className="field" />
      </div>
    );
  return (
    <div className="result fill">
      <section className="banner column plain brief" aria-label="Progress">
        <div className="verdict row wrap undecided">
          <h2 className="row">
            <Hourglass /> NOT CHECKED YET
          </h2>
          <p className="grow">
            Nothing is decided until every file is read. Meanwhile you can read the first cases.
          </p>
          <RunProgress progress={progress} className="row small" />
        </div>
        {previewed && <PreviewedCase previewed={previewed} />}
      </section>
      <PaneBoundary key={previewed?.id}>
        {previewed ? <Preview id={previewed.id} /> : <FirstCases cases={cases} />}
      </PaneBoundary>
    </div>
  );
}

function useFirstCases(): readonly FirstCase[] {
  const [cases, setCases] = useState<readonly FirstCase[]>([]);
  useEffect(() => {
    const timer = setInterval(() => ask("firstCases").then(setCases), ASK_EVERY_MS);
    return (): void => clearInterval(timer);
  }, []);
  return cases;
}

function RunProgress({ progress, className }: { progress?: Progress; className: string }): ReactNode {
  return (
    <>
      <label className={`run-progress ${className}`}>
        {progress?.stage ?? "Reading"}…
        <progress value={progress?.done ?? 0} max={progress?.total} />
      </label>
      <Button onClick={cancelRun}>Cancel</Button>
    </>
  );
}

function PreviewedCase({ previewed: { caseId, name } }: { previewed: FirstCase }): ReactNode {
  return (
    <div className="banner-facts">
      <dl className="facts">
        <Fact label="Case">
          <Text as="strong">{caseId ?? name}</Text>
        </Fact>
        <Fact label="File">
          <Text>{name}</Text>
        </Fact>
      </dl>
      <Button className="link word small" onClick={() => preview(undefined)}>
        Back to the first cases
      </Button>
    </div>
  );
}

function FirstCases({ cases }: { cases: readonly FirstCase[] }): ReactNode {
  return (
    <Scroller label="The first cases" className="grow">
      <Table headings={["Case", "File", "Events"]}>
        {cases.map((one) => (
          <tr key={one.id}>
            <th scope="row">
              <Link onClick={() => preview(one)}>{one.caseId ?? one.name}</Link>
            </th>
            <Text as="td">{one.name}</Text>
            <td>{formatNumber(one.events)}</td>
          </tr>
        ))}
      </Table>
    </Scroller>
  );
}
