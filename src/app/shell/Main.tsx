import type { ReactNode } from "react";
import type { Summary } from "../engine/summary.ts";
import { Queue } from "../queue/Queue.tsx";
import { ResultView } from "../result/ResultView.tsx";
import { ContinueReview, useWaitingReviews } from "../review/ContinueReview.tsx";
import { Disagreements } from "../review/Disagreements.tsx";
import { NotesOffers } from "../review/NotesOffers.tsx";
import { ReopenedNotice } from "../review/ReopenedNotice.tsx";
import { Running } from "../running/Running.tsx";
import { verifyAfter } from "../store/run.ts";
import { activeInputs, rowWithId, useStore } from "../store/store.ts";
import { ChooseVersion } from "../trust/ChooseVersion.tsx";
import { Offers } from "../trust/Offers.tsx";
import { ProblemsAndMissingTables } from "../trust/Tables.tsx";
import { Button, PaneBoundary, Text } from "../ui/index.ts";
import { Welcome } from "./Welcome.tsx";

export function Main(): ReactNode {
  const run = useStore((state) => state.run);
  const revision = useStore((state) => state.revision);
  return (
    <main aria-busy={run?.state === "running"}>
      {!run && <Welcome />}
      {run?.state === "running" && <Running key={revision} run={run} />}
      {run?.state === "stopped" && <Stopped reason={run.reason} />}
      {run?.state === "done" && <Done summary={run.summary} />}
    </main>
  );
}

function Done({ summary }: { summary: Summary }): ReactNode {
  const row = useStore(({ openId }) => rowWithId(summary, openId));
  const waiting = useWaitingReviews(summary);
  const openFiles = useStore((state) => activeInputs(state).evidence.length);
  const questions = waiting.map((review) => (
    <ContinueReview key={review.fileId} review={review} summary={summary} />
  ));
  // Without its trust, a reopened queue would be nothing but warnings.
  if (waiting.length > 0 && waiting.length === openFiles && !row)
    return <div className="placeholder">{questions}</div>;
  // No case is judged until this is answered.
  if (summary.rivals[0])
    return (
      <div className="placeholder">
        <ChooseVersion rivals={summary.rivals[0]} />
      </div>
    );
  const isAsked = (id: string): boolean =>
    waiting.some(({ fileId, trust }) => id === fileId || id === trust.id);
  return (
    <>
      {questions}
      <ProblemsAndMissingTables summary={summary} />
      <ReopenedNotice reopened={summary.reopened.filter(({ fileId }) => !isAsked(fileId))} />
      <Offers offers={summary.offers.filter(({ id }) => !isAsked(id))} />
      <NotesOffers offers={summary.notesOffers.filter(({ id }) => !isAsked(id))} summary={summary} />
      {!row && <Disagreements summary={summary} />}
      <PaneBoundary key={row?.id}>
        {row ? (
          <ResultView row={row} summary={summary} />
        ) : summary.rows.length > 0 ? (
          <Queue summary={summary} />
        ) : (
          <Welcome />
        )}
      </PaneBoundary>
    </>
  );
}

function Stopped({ reason }: { reason: string }): ReactNode {
  return (
    <div className="placeholder" role="alert">
      <Text as="p">{reason}</Text>
      <Button className="primary" onClick={() => verifyAfter({})}>
        Verify again
      </Button>
    </div>
  );
}
