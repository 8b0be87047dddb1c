// What a capture's calls say about one Task: its snapshots, and the Task that its stream adds up to.

import { type Call, isSend, type Update } from "../../../../a2a/model.ts";
import { isTerminal } from "../../../../core/format/task-state.ts";
import { LocatedJson } from "../located-json.ts";
import { PENDING } from "../names.ts";
import { type ArtifactView, artifactView, messagesOf, type TaskView, taskView } from "./task-view.ts";

export class Replay {
  readonly id: string;
  readonly calls: Call[] = [];
  readonly snapshots: TaskView[] = [];
  readonly sent: LocatedJson[] = [];
  readonly messages: LocatedJson[] = [];
  first: TaskView | undefined;
  #finished = false;
  #base: TaskView | undefined;
  #latest: TaskView | undefined;
  #ext: LocatedJson | undefined;
  #artifacts = new Map<string | undefined, ArtifactView>();
  /** The call, if any, that delivered a full snapshot and every event after it. */
  #unbrokenIn: Call | undefined;
  #hasEvents = false;

  constructor(id: string) {
    this.id = id;
  }

  /** `mayOpen` is false where a reply is not the first one, but the Task as it was last known. */
  take(call: Call, updates: readonly Update[], mayOpen: boolean): void {
    this.calls.push(call);
    const sent = isSend(call) && call.message && !this.#finished ? locatedIn(call, call.message) : undefined;
    if (sent) this.sent.push(sent);
    for (const update of updates) {
      if (update.kind === "gap") this.#unbrokenIn = undefined;
      else if (update.kind === "message") this.messages.push(locatedIn(call, update));
      else if (update.kind === "artifact") this.#takeArtifact(call, update);
      else {
        const view = this.#takeStatus(call, update);
        if (mayOpen && sent && !call.message?.taskId && update === call.updates[0] && update.kind === "task")
          this.first ??= view;
      }
      // The sent Message is added after the history in the reply, so that Messages are first seen in their true
      // order.
      if (sent && update === updates[0]) this.messages.push(sent);
    }
  }

  /** The Task as its events leave it. Undefined if only snapshots were seen. */
  get assembled(): TaskView | undefined {
    const latest = this.#latest;
    if (!this.#hasEvents || !latest) return undefined;
    // A stream may begin with the evidence status PENDING and never update it, which is no fault.
    const earlier = this.#ext?.text("evidenceStatus") === PENDING ? undefined : this.#ext;
    return {
      ...latest,
      contextId: latest.contextId ?? this.#base?.contextId,
      history: this.#base?.history ?? [],
      ext: latest.ext ?? earlier,
      artifacts: [...this.#artifacts.values()],
      whole: this.#unbrokenIn !== undefined,
    };
  }

  #takeStatus(call: Call, update: Extract<Update, { kind: "task" | "status" }>): TaskView {
    const isTask = update.kind === "task";
    // A list leaves Artifacts out unless they are asked for.
    const view = taskView(
      locatedIn(call, update),
      isTask && (call.operation !== "list" || update.artifacts.length > 0),
    );
    this.snapshots.push(view);
    for (const message of messagesOf(view)) this.messages.push(message);
    if (this.#finished) return view;
    this.#finished = isTerminal(view.state);
    this.#latest = view;
    this.#ext = view.ext ?? this.#ext;
    if (!isTask) this.#noteEvent(call);
    else if (view.whole) {
      this.#base = view;
      // A stream may close with a Task that does not repeat what it has already sent.
      if (call.streamed && update !== call.updates[0] && update.artifacts.length === 0) view.whole = false;
      else this.#unbrokenIn = call;
      for (const [index, { id }] of update.artifacts.entries())
        this.#artifacts.set(id, artifactView((view.artifacts[index] as ArtifactView).located));
    }
    return view;
  }

  #takeArtifact(call: Call, update: Extract<Update, { kind: "artifact" }>): void {
    this.#noteEvent(call);
    const chunk = artifactView(locatedIn(call, update).get("artifact") as LocatedJson);
    const begun = update.append ? this.#artifacts.get(update.artifact.id) : undefined;
    if (!begun) this.#artifacts.set(update.artifact.id, chunk);
    else {
      begun.chunked = true;
      for (const part of chunk.parts) begun.parts.push(part);
    }
  }

  #noteEvent(call: Call): void {
    this.#hasEvents = true;
    if (this.#unbrokenIn !== call) this.#unbrokenIn = undefined;
  }
}

export function locatedIn({ path }: Call, { node }: Pick<LocatedJson, "node">): LocatedJson {
  return new LocatedJson(node, path, "");
}
