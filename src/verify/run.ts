// What the kinds of evidence share during one run, and the only way in which one reaches another.
import { addTo } from "../base/collections.ts";
import type { Runner } from "../base/job.ts";
import type { Pair } from "../core/anchors/pairing.ts";
import type {
  AuditScope,
  Container,
  Embedded,
  EvidenceItem,
  EvidenceKind,
  Found,
  Run,
} from "../evidence/kind.ts";
import { KINDS } from "../evidence/registry.ts";
import type { Diagnostics } from "../report/diagnostics.ts";
import type { InputNote, Result } from "../report/report.ts";
import type { Trust } from "../trust/resolve.ts";

export type ItemsByKind = ReadonlyMap<EvidenceKind, readonly EvidenceItem[]>;

export class VerificationRun implements Run {
  readonly trust: Trust;
  readonly runner: Runner;
  readonly diagnostics: Diagnostics;
  readonly audit: AuditScope;
  readonly files: Run["files"];
  readonly custody: Run["custody"];
  readonly containers: readonly Container[];
  /** By item id. */
  readonly notes = new Map<string, InputNote[]>();
  readonly #items: ItemsByKind;
  readonly #pairs: ReadonlyMap<string, Pair>;
  readonly #results = new Map<string, Result>();

  constructor(
    shared: Pick<Run, "trust" | "runner" | "diagnostics" | "audit" | "files" | "custody">,
    items: ItemsByKind,
    pairs: readonly Pair[],
  ) {
    this.trust = shared.trust;
    this.runner = shared.runner;
    this.diagnostics = shared.diagnostics;
    this.audit = shared.audit;
    this.files = shared.files;
    this.custody = shared.custody;
    this.containers = [...items].flatMap(([kind, all]) =>
      all.flatMap((item) => kind.containerOf?.(item) ?? []),
    );
    this.#items = items;
    this.#pairs = new Map(pairs.map((pair) => [pair.claimant.id, pair]));
  }

  async verifyAll(): Promise<Found[]> {
    const found: Found[][] = [];
    for (const kind of KINDS) {
      const ofKind = await kind.verify(this.itemsOf(kind), this);
      for (const { details } of ofKind) this.#results.set(details.result.id, details.result);
      found.push(ofKind);
    }
    return found.flat();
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
    return (this.#items.get(kind) ?? []) as EvidenceItem<Content>[];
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
