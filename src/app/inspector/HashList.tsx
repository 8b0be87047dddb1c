import type { ReactNode } from "react";
import type { HashRow } from "../../views/inspection.ts";
import { useQuery } from "../engine/use-query.ts";
import { Fact, Hash, ToneIcon } from "../ui/index.ts";
import { BytesDialog, BytesLink } from "./BytesDialog.tsx";

interface Place {
  id: string;
  elementKey: string;
}

export function HashList({ hashes, ...place }: Place & { hashes: readonly HashRow[] }): ReactNode {
  if (hashes.length === 0) return null;
  return (
    <div className="stack tight">
      <h4>Hashes</h4>
      {hashes.map((row) => {
        const differs = row.recorded !== undefined && row.recorded !== row.recomputed;
        return (
          <div key={row.id} data-hash={row.id}>
            <div className="row">
              {row.recorded !== undefined && (
                <ToneIcon tone={differs ? "bad" : "good"} label={differs ? "differs" : "matches"} />
              )}
              <span className="grow">{row.label}</span>
              {!differs && <Hash value={row.recomputed} short />}
              <BytesLink
                label={row.label}
                dialog={(close) => <Bytes {...place} row={row} onClose={close} />}
              />
            </div>
            {differs && (
              <dl className="details">
                <Fact label="Recorded">
                  <Hash value={row.recorded ?? ""} />
                </Fact>
                <Fact label="Recomputed">
                  <Hash value={row.recomputed} />
                </Fact>
              </dl>
            )}
          </div>
        );
      })}
    </div>
  );
}

function Bytes({ id, elementKey, row, onClose }: Place & { row: HashRow; onClose: () => void }): ReactNode {
  const preimage = useQuery("preimage", id, elementKey, row.id);
  return (
    preimage && (
      <BytesDialog title={row.label} stem={`${elementKey}-${row.id}`} preimage={preimage} onClose={onClose} />
    )
  );
}
