// Trust inside an archive or a saved review cannot be closed alone, so the reviewer withdraws a piece of it by its digest.
import type { Diagnostics } from "../report/diagnostics.ts";
import { distinct, type Piece, piecesIn, withoutPieces } from "../trust/pieces.ts";
import type { TrustSource } from "../trust/resolve.ts";

export interface Source extends TrustSource {
  /** The id of the trust file that holds this and nothing else. Such a file is closed, and never withdrawn. */
  ownFile?: string;
  /** Set if the reviewer adopted it. */
  offerId?: string;
}

export interface Pieces {
  /** The rulebooks and tables, each with the files to close when it is withdrawn. */
  inUse: (Piece & { fileIds: string[] })[];
  /** All else that was adopted. */
  adopted: (Piece & { offerId: string })[];
  withdrawn: Piece[];
}

export function withoutWithdrawn(
  all: readonly Source[],
  digests: readonly string[],
  diagnostics: Diagnostics,
): { sources: TrustSource[]; pieces: Pieces } {
  const sources = all.map((source) =>
    source.ownFile === undefined ? { ...source, stated: withoutPieces(source.stated, digests) } : source,
  );
  const rules = sources.flatMap(rulesIn);
  const inUse = distinct(rules).map(({ ownFile: _, ...piece }) => ({
    ...piece,
    fileIds: rules.flatMap(({ digest, ownFile }) => (digest === piece.digest && ownFile) || []),
  }));
  const known = digests.length > 0 ? [...all.flatMap(rulesIn), ...all.flatMap(adoptedIn)] : [];
  const withdrawn = distinct(known).filter(
    ({ digest }) => digests.includes(digest) && !inUse.some((piece) => piece.digest === digest),
  );
  for (const { source, label } of withdrawn)
    diagnostics.note(source, "skipped", `${label}: withdrawn by the reviewer, and not used.`);
  return { sources, pieces: { inUse, adopted: sources.flatMap(adoptedIn), withdrawn } };
}

function rulesIn({
  origin,
  ownFile,
  stated: { rulebooks, tables },
}: Source): (Piece & Pick<Source, "ownFile">)[] {
  return origin === "sender" ? [] : piecesIn({ rulebooks, tables }).map((piece) => ({ ...piece, ownFile }));
}

function adoptedIn({ offerId, stated }: Source): Pieces["adopted"] {
  const others = { ...stated, rulebooks: undefined, tables: undefined };
  return offerId === undefined ? [] : piecesIn(others).map((piece) => ({ ...piece, offerId }));
}
