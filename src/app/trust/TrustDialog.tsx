import { type ReactNode, useState } from "react";
import { InputError, messageOf } from "../../base/input-error.ts";
import { shortHash } from "../../base/text.ts";
import type { KeyEntry } from "../../core/anchors/keys.ts";
import { printableJson } from "../../json/printable.ts";
import { parseJson } from "../../json/read.ts";
import { holdsPrivateKey, isKeySet } from "../../trust/key-sets.ts";
import { readTrustFile, TRUST_FORMAT, type TrustFile, trustFileOfKeySet } from "../../trust/trust-file.ts";
import { Entry } from "../shell/Entry.tsx";
import { closeAndApply } from "../store/dialog.ts";
import { replaceTrustFiles } from "../store/inputs.ts";
import { summaryIn, useStore } from "../store/store.ts";
import { Button, FileButton, keyed, Modal, Problem, readText, saveFile, TextField } from "../ui/index.ts";
import { KeyCard } from "./KeyCard.tsx";

const ROOTS_LISTED = 200;

async function keysIn(file: File): Promise<KeyEntry[]> {
  const document = parseJson(await readText(file));
  if (holdsPrivateKey(document))
    throw new InputError(`${file.name} holds a private key, and was dropped. Give only public keys.`);
  if (!isKeySet(document)) throw new InputError(`${file.name} holds no public key as a JWK.`);
  return (document.get("format") ? readTrustFile(document) : trustFileOfKeySet(document)).keys ?? [];
}

export function TrustDialog(): ReactNode {
  const [opened] = useState(() => summaryIn(useStore.getState())?.trustFile);
  const [file, setFile] = useState<TrustFile>(opened?.file ?? { format: TRUST_FORMAT });
  const [saved, setSaved] = useState(file);
  const [problem, setProblem] = useState<string>();
  const { keys = [], roots = [] } = file;
  const change = (to: Partial<TrustFile>): void => {
    setProblem(undefined);
    setFile({ ...file, ...to });
  };
  /** Parses the edited file like any other trust file, so that an invalid one is never used or saved. */
  const ifValid = (use: (valid: TrustFile) => void) => (): void => {
    try {
      use(readTrustFile(parseJson(JSON.stringify(file))));
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  const apply = (valid: TrustFile): void =>
    closeAndApply(() => replaceTrustFiles(opened?.fileIds ?? [], valid));
  const save = (valid: TrustFile): void => {
    saveFile("trust.json", printableJson(valid), "application/json");
    setSaved(file);
  };
  const addKeys = (files: File[]): void =>
    void Promise.all(files.map(keysIn)).then(
      (added) => change({ keys: [...keys, ...added.flat()] }),
      (error: unknown) => setProblem(messageOf(error)),
    );
  return (
    <Modal title="Your trust file" wide holdsWork={file !== saved}>
      <p className="muted">
        Before you trust a key, ring its owner on a number that you already have, and read its fingerprint
        aloud.
      </p>
      <div className="row wrap bottom">
        <TextField
          label="Witnesses required"
          type="number"
          value={String(file.witness_threshold ?? "")}
          placeholder="0"
          onChange={(value) => change({ witness_threshold: value === "" ? undefined : Number(value) })}
        />
        <TextField
          label="Judge keys as of"
          value={file.as_of ?? ""}
          placeholder="2026-04-17T09:30:00Z"
          onChange={(value) => change({ as_of: value || undefined })}
        />
        <FileButton testId="key-input" onFiles={addKeys}>
          Add public keys
        </FileButton>
      </div>
      {keyed(keys, ({ jwk }) => jwk.x ?? jwk.n ?? "").map(([key, entry]) => (
        <KeyCard
          key={key}
          entry={entry}
          onChange={(changed) =>
            change({ keys: keys.flatMap((other) => (other === entry ? (changed ?? []) : other)) })
          }
        />
      ))}
      {roots.length > 0 && (
        <details>
          <summary>
            Roots: {roots.length}
            {roots.length > ROOTS_LISTED && `, of which the first ${ROOTS_LISTED} are listed`}
          </summary>
          <ul className="bare">
            {keyed(roots.slice(0, ROOTS_LISTED), (root) => root.case_id).map(([key, root]) => (
              <Entry
                key={key}
                label={`${root.case_id}: ${shortHash(root.case_merkle_root)}`}
                onRemove={() => change({ roots: roots.filter((other) => other !== root) })}
              />
            ))}
          </ul>
        </details>
      )}
      <Problem message={problem} />
      <div className="row end">
        <Button onClick={ifValid(save)}>Save the trust file</Button>
        <Button className="primary" onClick={ifValid(apply)}>
          Apply
        </Button>
      </div>
    </Modal>
  );
}
