import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { fileNamePart } from "../../base/file-name.ts";
import { count, fromUtf8Lossy, truncate } from "../../base/text.ts";
import type { Preimage } from "../../views/inspection.ts";
import { useStore } from "../store/store.ts";
import { Button, CopyButton, Hash, Modal, Scroller, saveFile, Text } from "../ui/index.ts";

const CHARACTERS_SHOWN = 20_000;

interface LinkProps {
  /** Names the hash. */
  label: string;
  dialog: (onClose: () => void) => ReactNode;
}

export function BytesLink({ label, dialog }: LinkProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button className="link" aria-label={`${label}: show the exact bytes`} onClick={() => setOpen(true)}>
        Bytes
      </Button>
      {isOpen && dialog(() => setOpen(false))}
    </>
  );
}

interface Props {
  title: string;
  stem: string;
  preimage: Preimage;
  onClose: () => void;
}

export function BytesDialog({ title, stem, preimage, onClose }: Props): ReactNode {
  const { bytes, sha256, holdsCredentials } = preimage;
  const [warned, setWarned] = useState(!holdsCredentials);
  const prefix = useStore(({ simulation }) => (simulation ? "SIMULATION-" : ""));
  const name = `${prefix}${fileNamePart(stem)}.txt`;
  const text = fromUtf8Lossy(bytes);
  return (
    <Modal title={`${title}: the exact bytes${prefix && " (simulation)"}`} onClose={onClose} wide>
      {warned ? (
        <>
          <Scroller label="Canonical bytes" className="bytes mono">
            <Text>{truncate(text, CHARACTERS_SHOWN)}</Text>
          </Scroller>
          <p>
            SHA-256 of these {count(bytes.length, "byte")}: <Hash value={sha256} />
          </p>
          <p className="muted">
            To check it yourself, save them and run <code>sha256sum {name}</code> or, in PowerShell,{" "}
            <code>Get-FileHash {name}</code>. Saving is safer than copying: an editor may add a line break.
          </p>
          <div className="row end">
            <CopyButton text={text} label="Copy" />
            <Button className="primary" onClick={() => saveFile(name, bytes, "text/plain")}>
              <Download /> Save
            </Button>
          </div>
        </>
      ) : (
        <>
          <p>
            These bytes appear to hold a credential. It is masked everywhere else, but bytes that are to be
            hashed have to be exact.
          </p>
          <div className="row end">
            <Button onClick={() => setWarned(true)}>Show them unmasked</Button>
          </div>
        </>
      )}
    </Modal>
  );
}
