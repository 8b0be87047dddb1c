import type { ReactNode } from "react";
import { summaryIn, useStore } from "../store/store.ts";
import { RootForm } from "./RootForm.tsx";

const ADVICE =
  "To decide, get the root recorded when this case was sealed, from your own records or an independent custodian.";

export function AnchorPrompt(): ReactNode {
  // A pending offer already asks for the root's origin.
  const offered = useStore((state) =>
    summaryIn(state)?.offers.some(
      ({ adoptedAs, addsNothing, asksOrigin }) => asksOrigin && !adoptedAs && !addsNothing,
    ),
  );
  return offered ? (
    <details className="anchor-prompt no-print">
      <summary>{ADVICE}</summary>
      <RootForm />
    </details>
  ) : (
    <div className="anchor-prompt no-print">
      <strong>{ADVICE}</strong>
      <RootForm />
    </div>
  );
}
