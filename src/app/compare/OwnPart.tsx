import type { ReactNode } from "react";
import { messageOf } from "../../base/input-error.ts";
import { formatNumber } from "../../base/text.ts";
import { engine } from "../engine/client.ts";
import type { Engine } from "../engine/engine.ts";
import { useRemembered } from "../store/memory.ts";
import { useStore } from "../store/store.ts";
import { FileButton, Text, Texts, ToneIcon } from "../ui/index.ts";

const LISTED = 20;
const TONES = { INCLUDED: "good", REJECTED: "bad", UNANCHORED: "open" } as const;

/** A string says why the part could not be checked. */
type Outcome = Awaited<ReturnType<Engine["checkPart"]>> | string;

export function OwnPart({ id }: { id: string }): ReactNode {
  // The outcome depends on the trust, so it is kept only until the inputs change.
  const revision = useStore((state) => state.revision);
  const [check, setCheck] = useRemembered<Outcome | undefined>(id, `own part at ${revision}`, undefined);
  const run = (files: File[]): void =>
    void engine()
      .checkPart(id, files)
      .then(setCheck, (error: unknown) => setCheck(messageOf(error)));
  const remarks = typeof check === "object" ? [...check.problems, ...check.warnings] : [];
  return (
    <div className="card stack tight own-part">
      <div className="row spread">
        <p>Did your organization contribute to this case? Check that your own log is inside it, unchanged.</p>
        <FileButton testId="part-input" onFiles={run}>
          Choose your part
        </FileButton>
      </div>
      <div role="status" data-testid="part-check">
        {typeof check === "string" && <Text>{check}</Text>}
        {typeof check === "object" && (
          <>
            <p className="row">
              <ToneIcon tone={TONES[check.decision]} /> <strong>{check.decision}</strong>{" "}
              <Text>{check.sentence}</Text>
            </p>
            <ul>
              <Texts as="li">{remarks.slice(0, LISTED)}</Texts>
              {remarks.length > LISTED && <li>and {formatNumber(remarks.length - LISTED)} more</li>}
            </ul>
          </>
        )}
      </div>
    </div>
  );
}
