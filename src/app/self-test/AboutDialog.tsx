import { proxy } from "comlink";
import { type ReactNode, useState } from "react";
import { messageOf } from "../../base/input-error.ts";
import type { Progress } from "../../base/job.ts";
import { count } from "../../base/text.ts";
import { TOOL } from "../../base/tool.ts";
import { engine } from "../engine/client.ts";
import { Button, Modal, Scroller, Text, Texts, ToneIcon } from "../ui/index.ts";
import type { SelfTest } from "./run.ts";

type State = { running: Progress } | { done: SelfTest } | { fault: string };

export function AboutDialog(): ReactNode {
  const [state, setState] = useState<State>();
  const run = (): void => {
    setState({ running: { stage: "Starting", done: 0, total: 1 } });
    const onProgress = (running: Progress): void =>
      setState((now) => (now && "running" in now ? { running } : now));
    engine()
      .selfTest(proxy(onProgress))
      .then(
        (done) => setState({ done }),
        (error: unknown) => setState({ fault: messageOf(error) }),
      );
  };
  const running = state && "running" in state ? state.running : undefined;
  return (
    <Modal title="About this copy" wide>
      <p>
        Version {TOOL.version}, build <code>{TOOL.build}</code>. Every report names this build.
      </p>
      <p className="muted">
        The self-test verifies built-in evidence with known answers, in this very browser. It shows that the
        page works here. That the file is genuine is shown by its SHA-256 alone.
      </p>
      <div className="row">
        <Button className="primary" disabled={running !== undefined} onClick={run}>
          Run the self-test
        </Button>
        {running && <progress aria-label={running.stage} value={running.done} max={running.total} />}
      </div>
      <div role="status" data-testid="self-test">
        {state && "done" in state && <Outcome {...state.done} />}
        {state && "fault" in state && (
          <p className="toned bad">
            The self-test could not finish: <Text>{state.fault}</Text>
          </p>
        )}
      </div>
      <details>
        <summary>Licences</summary>
        <Scroller label="Licences" className="licences">
          {document.querySelector<HTMLTemplateElement>("#licences")?.content.textContent}
        </Scroller>
      </details>
    </Modal>
  );
}

function Outcome({ groups, hasWorker, hasFastHashing }: SelfTest): ReactNode {
  const failures = groups.flatMap((group) => group.failures);
  const vectors = count(
    groups.reduce((sum, { total }) => sum + total, 0),
    "vector",
  );
  return (
    <div className="stack tight">
      <strong className={`toned ${failures.length > 0 ? "bad" : "good"}`}>
        {failures.length > 0
          ? `${failures.length} of ${vectors} failed. Do not decide anything with this browser.`
          : `All ${vectors} passed.`}
      </strong>
      <ul className="bare statuses">
        {groups.map(({ title, total, failures: own }) => (
          <li key={title} className="with-icon">
            <ToneIcon tone={own.length > 0 ? "bad" : "good"} /> {title} {total - own.length} of {total}
          </li>
        ))}
      </ul>
      <Texts as="p" className="small">
        {failures.slice(0, 10)}
      </Texts>
      <p className="muted small">
        Workers are {hasWorker ? "in use" : "blocked"}, and WebAssembly is{" "}
        {hasFastHashing ? "in use" : "blocked or too old"}.
        {!(hasWorker && hasFastHashing) && " Large files will be slower, with the same results."}
      </p>
    </div>
  );
}
