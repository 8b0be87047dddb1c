// Every file of the evidence, whatever it holds, as the documents of a case look for them.
// Half of all invoices are called invoice.pdf, so a name counts only where no other case could be meant.
import { addTo, groupBy, lazy } from "../base/collections.ts";
import { baseName } from "../base/file-name.ts";
import type { DocumentFiles } from "../intake/document-files.ts";
import type { InputRecord } from "../report/report.ts";
import type { DeliveredFile } from "./deliveries.ts";
import { LOOSE, type Location, locationOf } from "./folders.ts";
import type { OpenedFile } from "./open/open.ts";

/** A file that holds a case, or that could not be read and may hold one. */
interface CaseFile extends Location {
  name: string;
  caseId: string | undefined;
  record?: InputRecord;
}

interface Folders {
  locations: Map<InputRecord, Location>;
  /** The keys of these two are a folder, and then a name or a digest. */
  byName: Map<string, InputRecord[]>;
  byDigest: Map<string, InputRecord>;
  cases: Map<string, CaseFile[]>;
  inLooseArchives: CaseFile[];
}

/** The indexes are built only once a case names a document. */
export class EvidenceFiles {
  readonly #delivered: readonly DeliveredFile[];
  readonly #origins = lazy(
    () => new Map(this.#delivered.flatMap(({ opened }) => recordsOf(opened).map((one) => [one, opened]))),
  );
  readonly #byDigest = lazy(() => groupBy(this.#origins().keys(), ({ sha256 }) => sha256));
  readonly #folders = lazy(() => foldersOf(this.#delivered));

  constructor(delivered: readonly DeliveredFile[]) {
    this.#delivered = delivered;
  }

  /** What a report names: all that was opened, and of the files set aside those that are `used`. */
  listed(used: { has(record: InputRecord): boolean }): InputRecord[] {
    return this.#delivered.flatMap(({ opened }) =>
      recordsOf(opened).filter((record, index) => index < opened.records.length || used.has(record)),
    );
  }

  all(): InputRecord[] {
    return [...this.#origins().keys()];
  }

  /** All but those that may hold a secret. Another party's record must not get one handed over by naming it. */
  withoutSecrets(): InputRecord[] {
    const secrets = new Set(this.#delivered.flatMap(({ opened }) => secretsIn(opened)));
    return this.all().filter((record) => !secrets.has(record));
  }

  /** The opened file that it is, or that it was unpacked from. */
  originOf(record: InputRecord): OpenedFile {
    return this.#origins().get(record) as OpenedFile;
  }

  withDigest(sha256: string): readonly InputRecord[] {
    return this.#byDigest().get(sha256) ?? [];
  }

  beside(bundle: InputRecord, caseId: string | undefined): DocumentFiles {
    const searched = (): string[] => this.#folders().locations.get(bundle)?.searched ?? [];
    const isOther = (file: CaseFile): boolean =>
      file.record !== bundle && (caseId === undefined || file.caseId !== caseId);
    return {
      withDigest: (sha256) => {
        const copies = this.withDigest(sha256);
        if (copies.length < 2) return copies[0];
        // Of several copies, the case's own is the one to file with it.
        const near = searched().map((folder) => this.#folders().byDigest.get(`${folder} ${sha256}`));
        return near.find(Boolean) ?? copies[0];
      },
      isOnlyNeighbours: (sha256) => {
        const { locations, cases } = this.#folders();
        const holdsOnlyOthers = (folder: string): boolean =>
          folder !== LOOSE && cases.get(folder)?.every(isOther) === true;
        return this.withDigest(sha256).every((copy) => locations.get(copy)?.folders.some(holdsOnlyOthers));
      },
      named: (name) => {
        const { byName, cases, inLooseArchives } = this.#folders();
        const namesakesIn = (folder = ""): InputRecord[] => byName.get(`${folder} ${baseName(name)}`) ?? [];
        // A document that cannot be read is not for that reason another case.
        const isRival = (file: CaseFile): boolean =>
          isOther(file) && (file.caseId !== undefined || baseName(file.name) !== baseName(name));
        // A loose file may have been sent after an archive that lacked it.
        const lacksIt = (file: CaseFile): boolean =>
          isRival(file) && namesakesIn(file.searched[0]).length === 0;
        return searched()
          .filter((folder) => !cases.get(folder)?.some(isRival))
          .filter((folder) => folder !== LOOSE || !inLooseArchives.some(lacksIt))
          .flatMap((folder) => namesakesIn(folder))
          .filter((file) => file !== bundle);
      },
    };
  }
}

function recordsOf({ records, setAside }: OpenedFile): InputRecord[] {
  return [...records, ...setAside.map(({ record }) => record).filter((record) => record !== records[0])];
}

function secretsIn({ setAside }: OpenedFile): InputRecord[] {
  return setAside.filter(({ mayHoldSecret }) => mayHoldSecret).map(({ record }) => record);
}

function foldersOf(all: readonly DeliveredFile[]): Folders {
  const found: Folders = {
    locations: new Map(),
    byName: new Map(),
    byDigest: new Map(),
    cases: new Map(),
    inLooseArchives: [],
  };
  for (const delivered of all) {
    const { records } = delivered.opened;
    // A mismatch would report the file's digest, and that of a secret must stay unknown.
    const secrets = new Set(secretsIn(delivered.opened));
    for (const record of recordsOf(delivered.opened)) {
      const location = locationOf(record.name, delivered);
      found.locations.set(record, location);
      for (const folder of location.folders) {
        found.byDigest.set(`${folder} ${record.sha256}`, record);
        if (record === records[0] || !secrets.has(record))
          addTo(found.byName, `${folder} ${baseName(record.name)}`, record);
      }
    }
    for (const file of caseFilesIn(delivered)) {
      for (const folder of file.folders) addTo(found.cases, folder, file);
      if (file.isInLooseArchive) found.inLooseArchives.push(file);
    }
  }
  return found;
}

function caseFilesIn(delivered: DeliveredFile): CaseFile[] {
  const { items, unreadable } = delivered.opened;
  const read = items.flatMap(({ record, content }) => {
    const claim = content.role === "evidence" ? content.kind.caseOf?.(content.evidence) : undefined;
    return claim ? [{ name: record.name, caseId: claim.caseId, record }] : [];
  });
  const unread = unreadable.filter(({ holds }) => holds === "events" || holds === "unknown");
  return [...read, ...unread].map((file) => ({ ...file, ...locationOf(file.name, delivered) }));
}
