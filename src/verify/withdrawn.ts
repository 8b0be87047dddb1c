// A rulebook or a table inside an archive or a saved review cannot be closed alone, so the reviewer withdraws it by its digest.
import type { Diagnostics } from "../report/diagnostics.ts";
import type { TrustSource } from "../trust/resolve.ts";
import { distinct, type Piece, piecesIn, withoutPieces } from "../trust/versions.ts";

export interface Source extends TrustSource {
  /** The id of the trust file that holds this and nothing else. Such a file is closed, and never withdrawn. */
  ownFile?: string;
}

export interface Pieces {
  /** Each with the files to close when it is withdrawn. */
  inUse: (Piece & { fileIds: string[] })[];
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
  const piecesOf = (some: readonly Source[]): Piece[] =>
    distinct(some.flatMap(({ origin, stated }) => (origin === "sender" ? [] : piecesIn(stated))));
  const inUse = piecesOf(sources).map((piece) => ({
    ...piece,
    fileIds: sources.flatMap(({ ownFile, stated }) =>
      ownFile !== undefined && piecesIn(stated).some(({ digest }) => digest === piece.digest) ? ownFile : [],
    ),
  }));
  const withdrawn = piecesOf(all).filter(({ digest }) => !inUse.some((piece) => piece.digest === digest));
  for (const { source, label } of withdrawn)
    diagnostics.note(source, "skipped", `${label} was withdrawn by the reviewer, and is not used.`);
  return { sources, pieces: { inUse, withdrawn } };
}
