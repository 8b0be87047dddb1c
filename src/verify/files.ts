// Every file of the evidence, whatever it holds, as the documents of a case look for them.
// Half of all invoices are called invoice.pdf, so a name counts only where no other case could be meant.
import { addTo, groupBy, lazy } from "../base/collections.ts";
import { nameKey } from "../base/file-name.ts";
import type { DocumentFiles } from "../core/trust.ts";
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
  /** By folder: those at any depth, and those in the folder itself. */
  cases: Map<string, CaseFile[]>;
  casesDirectlyIn: Map<string | undefined, CaseFile[]>;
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
    const isOtherCase = (file: CaseFile): boolean =>
      file.record !== bundle && (caseId === undefined || file.caseId !== caseId);
    const namesakesIn = (folder: string | undefined, name: string): InputRecord[] =>
      (this.#folders().byName.get(`${folder} ${nameKey(name)}`) ?? []).filter((file) => file !== bundle);
    /** Another bundle, even one of the same case, lies in a folder that is nearer to the file. */
    const liesWithAnother = (file: InputRecord): boolean => {
      const { locations, casesDirectlyIn } = this.#folders();
      const nearest = locations
        .get(file)
        ?.folders.find((folder) => casesDirectlyIn.get(folder)?.some((one) => isBundle(one, file)));
      return nearest !== undefined && nearest !== searched()[0];
    };
    return {
      withDigest: (sha256) => {
        const copies = this.withDigest(sha256);
        if (copies.length < 2) return copies[0];
        // Of several copies, the case's own is the one to file with it.
        const near = searched().map((folder) => this.#folders().byDigest.get(`${folder} ${sha256}`));
        return near.find(Boolean) ?? copies[0];
      },
      namesakesOf: ({ name, sha256 }) => {
        const { byDigest, locations } = this.#folders();
        const [home, loose] = searched();
        const near = namesakesIn(home, name);
        if (near.length > 0) return near;
        // A document that did not come with its bundle may have been picked afterwards.
        const mayBeIt = (file: InputRecord): boolean =>
          locations.get(file)?.delivery === locations.get(bundle)?.delivery ||
          !byDigest.has(`${home} ${sha256}`);
        return namesakesIn(loose, name).filter((file) => mayBeIt(file) && !liesWithAnother(file));
      },
      isOwn: (file) => {
        const { locations, cases, inLooseArchives } = this.#folders();
        const [home = ""] = searched();
        const isNear = locations.get(file)?.folders.includes(home);
        const around = isNear ? (cases.get(home) ?? []) : [...(cases.get(LOOSE) ?? []), ...inLooseArchives];
        // A case that has a file of this name in a folder of its own has no need of this one.
        const mayNeedIt = ({ searched: [theirs] }: CaseFile): boolean =>
          theirs === home || namesakesIn(theirs, file.name).length === 0;
        return (
          !liesWithAnother(file) &&
          !around.some((one) => isOtherCase(one) && isBundle(one, file) && mayNeedIt(one))
        );
      },
    };
  }
}

/** A document that cannot be read is not for that reason another case. */
function isBundle({ caseId, name }: CaseFile, document: InputRecord): boolean {
  return caseId !== undefined || nameKey(name) !== nameKey(document.name);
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
    casesDirectlyIn: new Map(),
    inLooseArchives: [],
  };
  for (const delivered of all) {
    const { records, setAside } = delivered.opened;
    // A mismatch would report the file's digest, and that of a secret must stay unknown.
    const secrets = new Set(secretsIn(delivered.opened));
    // What was unpacked from a gzip file has that file's name, and is not another file of that name.
    const packed = new Map(
      setAside.filter(({ isArchive }) => isArchive).map(({ record }) => [record.name, record]),
    );
    for (const record of recordsOf(delivered.opened)) {
      const isUnpacked = (packed.get(record.name) ?? record).sha256 !== record.sha256;
      const location = locationOf(record.name, delivered);
      found.locations.set(record, location);
      for (const folder of location.folders) {
        found.byDigest.set(`${folder} ${record.sha256}`, record);
        if (!isUnpacked && (record === records[0] || !secrets.has(record)))
          addTo(found.byName, `${folder} ${nameKey(record.name)}`, record);
      }
    }
    for (const file of caseFilesIn(delivered)) {
      for (const folder of file.folders) addTo(found.cases, folder, file);
      addTo(found.casesDirectlyIn, file.searched[0], file);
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
