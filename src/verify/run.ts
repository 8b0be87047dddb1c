// What the kinds of evidence share during one run, and the only way in which one reaches another.
import { addTo } from "../base/collections.ts";
import type { Runner } from "../base/job.ts";
import type { Pair } from "../core/anchors/pairing.ts";
import type {
  Container,
  Embedded,
  EvidenceItem,
  EvidenceKind,
  Extent,
  Found,
  Run,
} from "../evidence/kind.ts";
import { KINDS } from "../evidence/registry.ts";
import type { Diagnostics } from "../report/diagnostics.ts";
import type { InputNote, Result } from "../report/report.ts";
import type { Trust } from "../trust/resolve.ts";
import { idOf } from "./ids.ts";

export type ItemsByKind = ReadonlyMap<EvidenceKind, readonly EvidenceItem[]>;

export class VerificationRun implements Run {
  readonly trust: Trust;
  readonly runner: Runner;
  readonly diagnostics: Diagnostics;
  readonly extent: Extent;
  readonly files: Run["files"];
  readonly custody: Run["custody"];
  /** By item id. */
  readonly notes = new Map<string, InputNote[]>();
  readonly #items: ItemsByKind;
  readonly #pairs: Map<string, Pair>;
  readonly #results = new Map<string, Result>();
  /** By lasting id. */
  readonly #identified = new Map<string, EvidenceItem>();
  readonly #copies = new Set<EvidenceItem>();

  constructor(
    shared: Pick<Run, "trust" | "runner" | "diagnostics" | "extent" | "files" | "custody">,
    items: ItemsByKind,
    pairs: readonly Pair[],
  ) {
    this.trust = shared.trust;
    this.runner = shared.runner;
    this.diagnostics = shared.diagnostics;
    this.extent = shared.extent;
    this.files = shared.files;
    this.custody = shared.custody;
    this.#items = items;
    this.#pairs = new Map(pairs.map((pair) => [pair.claimant.id, pair]));
  }

  get containers(): Container[] {
    return KINDS.flatMap((kind) => this.itemsOf(kind).flatMap((item) => kind.containerOf?.(item) ?? []));
  }

  /** Those of the items that are no copies. */
  get pairs(): Pair[] {
    return KINDS.flatMap((kind) => this.itemsOf(kind).flatMap(({ id }) => this.#pairs.get(id) ?? []));
  }

  async verifyAll(): Promise<Found[]> {
    for (const [kind, items] of this.#items)
      for (const item of kind.identifiesItems ? [] : items) this.identify(item);
    const found: Found[][] = [];
    for (const kind of KINDS) {
      const ofKind = await kind.verify(this.itemsOf(kind), this);
      for (const { details } of ofKind) this.#results.set(details.result.id, details.result);
      found.push(ofKind);
    }
    return found.flat();
  }

  identify(item: EvidenceItem, misfits: readonly string[] = []): boolean {
    const { record, joined = [] } = item;
    const digestsOf = (files: EvidenceItem["joined"] = []): string[] =>
      files.map(({ sha256 }) => sha256).sort();
    const namesake = this.#identified.get(idOf(record.sha256, misfits));
    // A copy that came without its second file adds nothing. One that came with another second file is judged too.
    const hasOtherFiles =
      namesake && joined.length > 0 && digestsOf(joined).join() !== digestsOf(namesake.joined).join();
    const id = idOf(record.sha256, hasOtherFiles ? [...misfits, ...digestsOf(joined)] : misfits);
    const first = this.#identified.get(id);
    if (first) {
      this.#copies.add(item);
      this.diagnostics.note(
        record.name,
        "skipped",
        `It is the same as ${first.record.name}, and was judged once.`,
      );
      return false;
    }
    const pair = this.#pairs.get(item.id);
    if (pair) this.#pairs.set(id, { ...pair, claimant: { ...pair.claimant, id } });
    item.id = id;
    this.#identified.set(id, item);
    return true;
  }

  async verifyEmbedded(container: Container): Promise<Embedded> {
    const all: Embedded[] = [];
    if (container.receipts.length > 0)
      for (const kind of KINDS) if (kind.verifyEmbedded) all.push(await kind.verifyEmbedded(container, this));
    return {
      verdicts: all.flatMap(({ verdicts }) => verdicts),
      trustUsed: all.flatMap(({ trustUsed }) => trustUsed),
    };
  }

  itemsOf<Content>(kind: EvidenceKind<Content>): readonly EvidenceItem<Content>[] {
    return (this.#items.get(kind) ?? []).filter((item) => !this.#copies.has(item)) as EvidenceItem<Content>[];
  }

  pairOf(itemId: string): Pair {
    const pair = this.#pairs.get(itemId);
    if (!pair) throw new Error("That evidence makes no claim to a root.");
    return pair;
  }

  resultOf(id: string): Result | undefined {
    return this.#results.get(id);
  }

  note(itemId: string, note: InputNote): void {
    this.diagnostics.notes.push(note);
    addTo(this.notes, itemId, note);
  }
}
