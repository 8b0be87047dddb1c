import { describeRedactions, withoutSecrets } from "../a2a/secrets.ts";
import { STEP_MEMBERS } from "../a2a/step.ts";
import { InputError } from "../base/input-error.ts";
import { comparableText, quote } from "../base/text.ts";
import { sha256Hex } from "../crypto/sha256.ts";
import { parseJson } from "../json/read.ts";
import { type JsonValue, jsonLine, membersOf } from "../json/write.ts";
import { recordingFetch } from "./fetch.ts";
import { type Middleware, recordingMiddleware } from "./middleware.ts";
import { Observer } from "./observer.ts";
import { OpenTasks } from "./open-tasks.ts";
import { type RecordingError, Sink } from "./sink.ts";
import { completeStep, type Step } from "./step.ts";

export interface RecorderOptions {
  /** Appends one or more whole lines to the log. `fileLog` from `caseverify/node` does so durably. */
  write: (lines: string) => unknown;
  /**
   * The organization that keeps this log, as its key names it. It becomes the `organization` of the calls that its agents
   * answer, and of each `event` that states none. A call that it makes is the other end's record.
   */
  party?: string;
  /**
   * Called when something could not be recorded as it was, with the case and the event. The agent's call continues.
   * The default is `console.error`.
   */
  onError?: (error: RecordingError) => void;
}

/** A step that is not an A2A exchange, such as a person's decision. Sealing commits to all of its members. */
export interface BusinessEvent extends Step {
  [member: string]: unknown;
}

interface Document {
  name: string;
  bytes: Uint8Array;
}

export interface Recorder {
  /**
   * Logs an event without its credentials, and returns its id, which later events can name as a predecessor.
   * The event commits to each of the `documents` by its name and digest. Their bytes are not logged.
   */
  event(event: BusinessEvent, options?: { documents?: readonly Document[] }): string;
  /** Wraps a client's `fetch`. Let it fetch the Agent Card too, so that the card is preserved. */
  fetch(inner?: typeof fetch): typeof fetch;
  /**
   * For an Express server, before its handlers and any body parser. `card` is used until the server has served its
   * own. A server with several agents gives a list of their cards.
   */
  middleware(card?: object): Middleware;
}

export function createRecorder({ write, party, onError = console.error }: RecorderOptions): Recorder {
  requireParty(party);
  const sink = new Sink(write, onError);
  const open = new OpenTasks();
  const client = new Observer(sink, "client", { open });
  return {
    event: (event, options) => {
      const complete = completeStep(event);
      // A document that cannot be hashed is reported, and does not cost the event its record.
      const commitments = sink.guard(() => commitmentsOf(event, options?.documents), complete);
      const organization = event.organization ?? party;
      sink.guard(
        () => sink.write(eventLine({ ...complete, organization, ...commitments }, sink), complete),
        complete,
      );
      return complete.event_id;
    },
    fetch: (inner = fetch) => recordingFetch(inner, client, sink),
    middleware: (card) => {
      const cards = parseJson(JSON.stringify([card ?? []].flat())).items();
      return recordingMiddleware(new Observer(sink, "server", { open, cards, party }), sink);
    },
  };
}

export function requireParty(party: string | undefined): void {
  if (party !== undefined && comparableText(party) === "")
    throw new InputError("A party's name cannot be empty.");
}

function commitmentsOf(event: BusinessEvent, documents: readonly Document[] = []): object | undefined {
  if (documents.length === 0) return undefined;
  const added = documents.map(({ name, bytes }) => {
    if (!(bytes instanceof Uint8Array))
      throw new Error(
        `No document of this event was recorded: the bytes of ${quote(String(name))} are not a Uint8Array.`,
      );
    return { name, sha256: sha256Hex(bytes) };
  });
  return { document_commitments: [event.document_commitments ?? [], added].flat() };
}

function eventLine(event: BusinessEvent & Required<Step>, sink: Sink): string {
  const given = membersOf(parseJson(JSON.stringify(event)));
  // The ids are not redacted, because other events refer to this one by them.
  const { value, paths } = withoutSecrets(
    new Map([...given].filter(([name]) => !STEP_MEMBERS.some((own) => own === name))),
  );
  const members = new Map([...given, ...(value as Map<string, JsonValue>)]);
  // A digest of the unredacted payload would no longer match, and the sealed event would look altered.
  const lostDigest = paths.some(([name]) => name === "payload") && members.delete("payload_sha256");
  const redactions = describeRedactions(paths, "the event");
  const digest = " So its payload_sha256 was not recorded. Sealing adds that of the redacted payload.";
  if (redactions) sink.report(redactions + (lostDigest ? digest : ""), event);
  return jsonLine(members);
}
