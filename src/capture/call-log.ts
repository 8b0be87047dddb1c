// Writes the lines of one call, which `a2a/call-lines.ts` reads.
import { type CallLine, LOG_FORMAT } from "../a2a/call-lines.ts";
import { definedMembers } from "../a2a/envelope.ts";
import type { Call } from "../a2a/model.ts";
import { describeRedactions, maskText, withoutSecrets } from "../a2a/secrets.ts";
import type { Step } from "../a2a/step.ts";
import type { JsonNode } from "../json/node.ts";
import { parseJson } from "../json/read.ts";
import { jsonLine, writeJson } from "../json/write.ts";
import type { Sink } from "./sink.ts";

export class CallLog {
  /** Something of the call could not be written. */
  isLost = false;
  /** The log says that it lacks something of the call. */
  hasFault = false;
  /** How many pieces of the answer have changed the Task. */
  pieces = 0;
  readonly #id = crypto.randomUUID().slice(-17).replace("-", "");
  readonly #sink: Sink;
  readonly #step: Required<Step> | undefined;
  readonly #credentials: ReadonlySet<string>;
  #unwritten = "";

  /** `credentials` are removed wherever they appear. */
  constructor(sink: Sink, step: Required<Step> | undefined, credentials: ReadonlySet<string>) {
    this.#sink = sink;
    this.#step = step;
    this.#credentials = credentials;
  }

  /** The value without its credentials. What is taken out of business data is reported, as found in `where`. */
  cleaned(node: JsonNode, { operation }: Call, where: string): JsonNode {
    const { value, paths } = withoutSecrets(node, this.#credentials);
    const redactions = operation.startsWith("push") ? undefined : describeRedactions(paths, where);
    if (redactions) this.report(redactions);
    return paths.length > 0 ? parseJson(writeJson(value, 0)) : node;
  }

  /** Holds a line until `flush`, so that the pieces of one chunk cost one write. `records` go just above it. */
  add(line: CallLine, records: string = ""): void {
    const about = {
      format: LOG_FORMAT,
      call: this.#id,
      case_id: this.#step?.case_id,
      event: this.#step?.event_id,
    };
    this.#unwritten += records + jsonLine(definedMembers({ ...about, ...line }));
  }

  addFault(cause: string): void {
    // An error's message may quote a URL with its password.
    const fault = maskText(cause);
    this.hasFault = true;
    this.add({ fault });
    this.report(fault);
  }

  /** Tells whether the lines were written. */
  flush(): boolean {
    const lines = this.#unwritten;
    this.#unwritten = "";
    try {
      if (lines !== "") this.#sink.write(lines, this.#step);
      return true;
    } catch (error) {
      this.lose(error);
      return false;
    }
  }

  /** Only a call's first loss is reported, since a full disk fails for every piece. */
  lose(cause: unknown): void {
    if (!this.isLost) this.report(cause);
    this.isLost = true;
  }

  report(problem: unknown): void {
    this.#sink.report(problem, this.#step);
  }
}
