import { parseJson } from "../json/read.ts";
import { recordingFetch } from "./fetch.ts";
import { type Middleware, recordingMiddleware } from "./middleware.ts";
import { Observer, type Sink } from "./observer.ts";
import { completeStep, type Step } from "./step.ts";

export interface RecorderOptions {
  /** Appends one or more whole lines to the log. `fileLog` from `caseverify/node` does so durably. */
  write: (lines: string) => unknown;
  /** Told of whatever could not be recorded. The agent's own call always goes on. By default, `console.error`. */
  onError?: (error: unknown) => void;
}

/** A step that is no A2A exchange, such as a person's decision. Every member is committed when it is sealed. */
export interface BusinessEvent extends Step {
  [member: string]: unknown;
}

export interface Recorder {
  /** Logs an event, and returns its id for later events to rest on. */
  event(event: BusinessEvent): string;
  /** Wraps a client's `fetch`. Let it fetch the Agent Card too, so that the card is preserved. */
  fetch(inner?: typeof fetch): typeof fetch;
  /** For an Express server, before its handlers and any body parser. `card` is used until the server has served its own. */
  middleware(card?: object): Middleware;
}

export function createRecorder({ write, onError = console.error }: RecorderOptions): Recorder {
  const report = (error: unknown): undefined => {
    try {
      onError(error);
    } catch {
      // Not even the handler's own fault may reach the agent.
    }
  };
  const guard: Sink["guard"] = (work) => {
    try {
      return work();
    } catch (error) {
      return report(error);
    }
  };
  const sink: Sink = { guard, write: (lines) => void Promise.resolve(write(lines)).catch(report) };
  const client = new Observer(sink, "client");
  return {
    event: (event) => {
      const complete = completeStep(event);
      guard(() => sink.write(`${JSON.stringify(complete)}\n`));
      return complete.event_id;
    },
    fetch: (inner = fetch) => recordingFetch(inner, client, sink),
    middleware: (card) =>
      recordingMiddleware(new Observer(sink, "server", card && parseJson(JSON.stringify(card))), sink),
  };
}
