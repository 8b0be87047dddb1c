import type { ReactNode } from "react";
import { count, formatNumber } from "../../base/text.ts";
import { activeInputs, summaryIn, useStore } from "../store/store.ts";
import { TrustPanel } from "../trust/TrustPanel.tsx";
import { trustGist } from "../trust/trust-gist.ts";
import { DropDown, PaneBoundary } from "../ui/index.ts";
import { EvidenceList } from "./EvidenceList.tsx";
import { QueueSteps } from "./QueueSteps.tsx";

/** The files, the queue and the trust, folded into the top bar once evidence is open. */
export function OpenInputs(): ReactNode {
  const files = useStore((state) => activeInputs(state).evidence.length);
  const summary = useStore(summaryIn);
  if (files === 0) return null;
  const skipped = summary?.notes.filter(({ kind }) => kind === "skipped").length ?? 0;
  return (
    <PaneBoundary>
      <DropDown
        label="Evidence"
        gist={count(files, "file") + (skipped > 0 ? ` · ${formatNumber(skipped)} skipped` : "")}
      >
        <EvidenceList />
      </DropDown>
      {summary && <QueueSteps summary={summary} />}
      <DropDown label="Trust" gist={summary ? trustGist(summary.trust) : ""}>
        <TrustPanel />
      </DropDown>
    </PaneBoundary>
  );
}
