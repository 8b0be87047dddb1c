// The worker's side of the page. It owns the bytes, and answers small questions about them.

import { memoize } from "../../base/collections.ts";
import { fileNamePart } from "../../base/file-name.ts";
import { InputError, messageOf } from "../../base/input-error.ts";
import { type Progress, Runner } from "../../base/job.ts";
import { type Page, pageOf } from "../../base/paging.ts";
import { fromUtf8 } from "../../base/text.ts";
import { connectHashHelper } from "../../crypto/helper-thread.ts";
import { caseDetails, isCase } from "../../evidence/case/details.ts";
import { type ScopeTable, scopesOf } from "../../evidence/case/explain/scopes.ts";
import { writeDisclosure } from "../../evidence/case/read/disclosure.ts";
import type { VerifiedCase } from "../../evidence/case/verify/verify.ts";
import { type Comparison, compareCases } from "../../evidence/case/views/compare.ts";
import {
  type EventPage,
  type EventQuery,
  eventPage,
  searchEvents,
} from "../../evidence/case/views/event-table.ts";
import { type Story, storyOf } from "../../evidence/case/views/story.ts";
import { leafAt, type TreeWindow, treeWindow } from "../../evidence/case/views/tree.ts";
import { type Edit, SIMULATION_ID, simulate } from "../../evidence/case/what-if/simulate.ts";
import { isTraffic, type TrafficDetails } from "../../evidence/traffic/details.ts";
import { auditIdOf } from "../../evidence/traffic/index.ts";
import { type TaskPath, taskPath } from "../../evidence/traffic/views/lifecycle.ts";
import { fold } from "../../graph/fold.ts";
import type { Graph } from "../../graph/graph.ts";
import { type Drawing, layOut } from "../../graph/layout.ts";
import type { Finding } from "../../report/report.ts";
import type { PartCheck, SealedCase } from "../../report/sealing.ts";
import { checkPartIn, describePartCheck } from "../../seal/check-part.ts";
import type { Mapping } from "../../seal/mapping.ts";
import { sealAll } from "../../seal/seal.ts";
import { sourceOf } from "../../verify/request.ts";
import { type Evaluation, Workspace } from "../../verify/workspace.ts";
import type { Judged } from "../../views/basis.ts";
import type { DetailView } from "../../views/detail-view.ts";
import type { ResultDetails } from "../../views/details.ts";
import type { Inspection, Preimage } from "../../views/inspection.ts";
import { abridge, findingsByElement, type Overview, overviewOf } from "../../views/overview.ts";
import { runSelfTest, type SelfTest } from "../self-test/run.ts";
import { type ShownView, shownView } from "./detail-queries.ts";
import { type ExportedFile, type ExportRequest, exportFile } from "./exports.ts";
import { type PageInputs, readableInputs } from "./page-inputs.ts";
import { prepareViewsSoon } from "./prepare.ts";
import { nowAndThen } from "./progress.ts";
import { previewSealing, type SealPreview } from "./sealing.ts";
import { type Summary, summaryOf } from "./summary.ts";
import { conversationPage, type ShownConversation, shownConversation } from "./traffic-queries.ts";

const FINDINGS_PER_CODE = 10;
const FINDINGS_PER_ELEMENT = 30;

const shortOverviewOf: (details: ResultDetails) => Overview = memoize((details) =>
  overviewOf(details, FINDINGS_PER_CODE),
);
const graphOf: (details: ResultDetails) => Graph = memoize((details) => details.graph());
const detailViewsOf: (details: ResultDetails) => DetailView[] = memoize(
  (details) => details.detailViews?.() ?? [],
);

export type WorkspaceName = "own" | "sample";

export class Engine {
  /** A sample has a workspace of its own, so that it can touch nothing of the reviewer's. */
  readonly #workspaces: Record<WorkspaceName, Workspace> = { own: new Workspace(), sample: new Workspace() };
  #running = new AbortController();
  #searching = new AbortController();
  #evaluation: Evaluation | undefined;
  #simulation: Judged | undefined;
  #search: { verified: VerifiedCase; text: string; keys: Set<string> } | undefined;

  /** Starting a run stops the one before it. */
  async evaluate(
    name: WorkspaceName,
    desk: PageInputs,
    onProgress: (progress: Progress) => void,
  ): Promise<Summary> {
    this.cancel();
    const { signal } = this.#running;
    const workspace = this.#workspaces[name];
    const evaluation = await workspace.evaluate(readableInputs(desk), {
      signal,
      onProgress: nowAndThen(onProgress),
    });
    signal.throwIfAborted();
    this.#evaluation = evaluation;
    return summaryOf(evaluation, workspace.digests());
  }

  selfTest(onProgress: (progress: Progress) => void): Promise<SelfTest> {
    return runSelfTest({ onProgress: nowAndThen(onProgress) });
  }

  takeHelper(line: MessagePort): Promise<void> {
    return connectHashHelper(line);
  }

  cancel(): void {
    this.#running.abort();
    this.#running = new AbortController();
    this.#evaluation = this.#simulation = this.#search = undefined;
  }

  overview(id: string): Overview {
    return shortOverviewOf(this.#details(id));
  }

  findings(id: string, checkId: string, code: string, limit: number): Finding[] {
    return (this.#details(id).findings.get(checkId) ?? [])
      .filter((finding) => finding.code === code)
      .slice(0, limit)
      .map(abridge);
  }

  drawing(id: string, pinned: readonly string[]): Drawing {
    const details = this.#details(id);
    if (isCase(details)) prepareViewsSoon(details.verified, this.#running.signal);
    return layOut(fold(graphOf(details), pinned));
  }

  inspect(id: string, key: string): (Inspection & { findings: Finding[] }) | null {
    // A task or an entry that is selected within a case belongs to the case's audit.
    const own = this.#details(id);
    const ownInspection = own.inspect(key);
    const details = ownInspection ? own : (this.#evaluation?.allDetails.get(auditIdOf(id)) ?? own);
    const inspection = ownInspection ?? details.inspect(key);
    const findings = findingsByElement(details.findings).get(key) ?? [];
    return inspection
      ? { ...inspection, findings: findings.slice(0, FINDINGS_PER_ELEMENT).map(abridge) }
      : null;
  }

  preimage(id: string, key: string, hashId: string): Preimage | undefined {
    return this.#details(id).preimage(key, hashId);
  }

  /** `pages` says where each view is open. Any other opens at the element `key`. */
  detailViews(id: string, pages: Readonly<Record<string, number>>, key: string): ShownView[] {
    return detailViewsOf(this.#details(id)).map((view) => shownView(view, pages[view.id] ?? key));
  }

  story(id: string): Story {
    return storyOf(this.#case(id));
  }

  scopes(id: string): ScopeTable {
    return scopesOf(this.#case(id));
  }

  tree(id: string, at: number | string | undefined): TreeWindow {
    return treeWindow(this.#case(id), at);
  }

  leafKey(id: string, index: number): string | undefined {
    return leafAt(this.#case(id), index)?.key;
  }

  async events(id: string, query: EventQuery): Promise<EventPage> {
    const verified = this.#case(id);
    const { text } = query;
    this.#searching.abort();
    if (text.trim() === "") return eventPage(verified, query, undefined);
    if (this.#search?.verified !== verified || this.#search.text !== text) {
      this.#searching = new AbortController();
      this.#search = {
        verified,
        text,
        keys: await new Runner({ signal: this.#searching.signal }).run(searchEvents(verified, text)),
      };
    }
    return eventPage(verified, query, this.#search.keys);
  }

  async compare(
    first: string,
    second: string,
    unmasked: boolean,
  ): Promise<Omit<Comparison, "graph"> & { drawing: Drawing }> {
    const { graph, ...comparison } = await new Runner({ signal: this.#running.signal }).run(
      compareCases(this.#case(first), this.#case(second), unmasked),
    );
    return { ...comparison, drawing: layOut(fold(graph)) };
  }

  audit(id: string): Overview {
    return shortOverviewOf(this.#audit(id)[0]);
  }

  conversations(id: string, at: number | string, size: number): ReturnType<typeof conversationPage> {
    return conversationPage(...this.#audit(id), at, size);
  }

  cited(id: string, entries: readonly number[]): ShownConversation[] {
    const [details, owner] = this.#audit(id);
    return details.audit.traffic.calls
      .filter(({ entry }) => entries.includes(entry))
      .map((call) => shownConversation(call, details, owner));
  }

  taskPaths(id: string, at: number | string, size: number): Page<TaskPath> {
    const { traffic } = this.#audit(id)[0].audit;
    const page = pageOf(traffic.tasks.all, at, size, ({ key }) => key === at);
    return { ...page, items: page.items.map((task) => taskPath(task, traffic)) };
  }

  /** The copy can then be asked about like any result, under the simulation's id. */
  async simulate(id: string, edits: readonly Edit[], reseal: boolean): Promise<void> {
    const { signal } = this.#running;
    const verified = await new Runner({ signal }).run(simulate(this.#case(id), edits, reseal));
    this.#simulation = { ...caseDetails(verified), basis: this.#details(id).basis };
  }

  disclosure(
    id: string,
    keys: string[],
  ): { keys: string[] } & ({ name: string; text: string; holdsCredentials: boolean } | { problem: string }) {
    const verified = this.#case(id);
    try {
      const { bytes, holdsCredentials } = writeDisclosure(verified, keys);
      return {
        keys,
        name: `${fileNamePart(verified.result.subject)}.disclosure.json`,
        text: fromUtf8(bytes),
        holdsCredentials,
      };
    } catch (error) {
      return { keys, problem: messageOf(error) };
    }
  }

  previewSealing(desk: PageInputs): Promise<SealPreview> {
    return previewSealing(desk).catch(naming);
  }

  seal(desk: PageInputs, mapping: Mapping | undefined): Promise<SealedCase[]> {
    return sealAll(readableInputs(desk), {}, mapping).catch(naming);
  }

  async checkPart(id: string, files: readonly File[]): Promise<PartCheck & { sentence: string }> {
    const sources = await Promise.all(
      files.map(async (file) =>
        sourceOf({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) }),
      ),
    );
    const check = await checkPartIn(sources, this.#case(id)).catch(naming);
    return { ...check, sentence: describePartCheck(check) };
  }

  export(request: ExportRequest): Promise<ExportedFile> {
    if (!this.#evaluation) throw new Error("Nothing has been verified.");
    return exportFile(
      this.#evaluation,
      request,
      request.resultId === undefined ? undefined : this.#details(request.resultId),
    );
  }

  #details(id: string): Judged {
    const details = id === SIMULATION_ID ? this.#simulation : this.#evaluation?.allDetails.get(id);
    if (!details) throw new Error("That result is no longer open.");
    return details;
  }

  /** A capture's audit, or a case's together with the case. */
  #audit(id: string): [TrafficDetails, VerifiedCase | undefined] {
    const own = this.#details(id);
    const audit = isCase(own) ? this.#details(auditIdOf(id)) : own;
    if (!isTraffic(audit)) throw new Error("That result holds no traffic.");
    return [audit, isCase(own) ? own.verified : undefined];
  }

  #case(id: string): VerifiedCase {
    const details = this.#details(id);
    if (!isCase(details)) throw new Error("That result is not a case.");
    return details.verified;
  }
}

/** Only an error's message crosses to the page, so the file at fault goes into it. */
function naming(error: unknown): never {
  throw error instanceof InputError && error.input
    ? new InputError(`${error.input}: ${error.message}`)
    : error;
}
