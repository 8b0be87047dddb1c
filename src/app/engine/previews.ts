// The first cases of a run, which can be read while it goes on. None can be decided that early, because a later file
// may hold its root, its exchanges or a document that it names.
import { lazy } from "../../base/collections.ts";
import { Runner } from "../../base/job.ts";
import type { CaseContent, ReadableCase } from "../../evidence/case/index.ts";
import { caseKind } from "../../evidence/case/index.ts";
import { previewOf } from "../../evidence/case/views/index.ts";
import type { InputRecord } from "../../report/report.ts";
import type { Trust } from "../../trust/resolve.ts";
import { idOf } from "../../verify/ids.ts";
import type { Item } from "../../verify/open/open.ts";

const MOST_CASES = 15;

export interface FirstCase extends Pick<InputRecord, "name"> {
  /** The id that its result will nearly always have, so that a stack which is opened now stays open then. */
  id: string;
  /** The case id that most of its events state. */
  caseId: string | undefined;
  events: number;
}

export class Previews {
  readonly #cases = new Map<string, { listed: FirstCase; open: () => Promise<ReadableCase> }>();
  readonly #runner: Runner;
  readonly #trust: () => Promise<Trust>;

  constructor(readTrust: (runner: Runner) => Promise<Trust>, signal: AbortSignal) {
    this.#runner = new Runner({ signal });
    this.#trust = lazy(() => readTrust(this.#runner));
  }

  consider({ record: { name, sha256 }, content }: Item): void {
    if (this.#cases.size === MOST_CASES || content.role !== "evidence" || content.kind !== caseKind) return;
    const read = content.evidence as CaseContent;
    const id = idOf(sha256);
    if (read.type !== "bundle" || this.#cases.has(id)) return;
    const { bundle } = read;
    this.#cases.set(id, {
      listed: { id, name, caseId: bundle.majorityCaseId, events: bundle.events.length },
      open: lazy(async () => this.#runner.run(previewOf(bundle, await this.#trust()))),
    });
  }

  list(): FirstCase[] {
    return [...this.#cases.values()].map(({ listed }) => listed);
  }

  open(id: string): Promise<ReadableCase> {
    const found = this.#cases.get(id);
    if (!found) throw new Error("That case has no preview.");
    return found.open();
  }
}
