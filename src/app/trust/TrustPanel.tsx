import { ClipboardPaste, FileCheck, FolderCheck, KeyRound, ListChecks, Users, Workflow } from "lucide-react";
import type { ReactNode } from "react";
import { count, listOf, shortHash, visible } from "../../base/text.ts";
import { ORIGIN_WORDS } from "../../report/outcome.ts";
import { profileLabel } from "../../report/profile-name.ts";
import type { Origin } from "../../report/report.ts";
import type { PageFile } from "../engine/page-inputs.ts";
import { ProfileDialog } from "../profiles/ProfileDialog.tsx";
import { RulebookDialog } from "../rules/RulebookDialog.tsx";
import { Entry } from "../shell/Entry.tsx";
import { browse } from "../shell/FileInputs.tsx";
import { fileGroups } from "../shell/file-groups.ts";
import { showDialog } from "../store/dialog.ts";
import {
  adopt,
  chooseProfile,
  closeFiles,
  removePastedRoot,
  replaceTrustFiles,
  withdraw,
} from "../store/inputs.ts";
import { activeInputs, openRowIn, summaryIn, useStore } from "../store/store.ts";
import { Button, Text } from "../ui/index.ts";
import { CustodyDialog } from "./CustodyDialog.tsx";
import { PasteRootDialog } from "./PasteRootDialog.tsx";
import { AdoptedPieces, WithdrawnPieces } from "./Pieces.tsx";
import { AddTableButton } from "./Tables.tsx";
import { TrustDialog } from "./TrustDialog.tsx";
import { useProfiles } from "./use-profiles.ts";

export function TrustPanel(): ReactNode {
  const { trust, pastedRoots, entered } = useStore(activeInputs);
  const busy = useStore(({ run }) => run !== undefined && run.state !== "done");
  const applied = useStore(openRowIn)?.profileDigest;
  const { digests, offers = [] } = useStore(summaryIn) ?? {};
  const adopted = offers.filter(({ adoptedAs }) => adoptedAs);
  return (
    <section className="stack tight">
      <h2>Trust</h2>
      <p className="muted small">From your own records, never from the sender.</p>
      <ul className="bare">
        {fileGroups(trust, digests).map(({ label, files }) => (
          <Entry key={files[0].id} label={label} onRemove={() => closeFiles(files.map(({ id }) => id))}>
            {files[0].readAs && <Text as="p">{purposeOf(files[0].readAs)}</Text>}
            <From origin={files[0].origin} />
          </Entry>
        ))}
        {pastedRoots.map((given) => (
          <Entry
            key={given.caseId ?? ""}
            label={`Root ${shortHash(given.root)}`}
            onRemove={() => removePastedRoot(given)}
          >
            <From origin={given.origin} caseId={given.caseId} />
          </Entry>
        ))}
        {entered && <Entry label="Entered on this page" onRemove={() => replaceTrustFiles([], undefined)} />}
        {adopted.map(({ id, inputs, adoptedAs }) => (
          <Entry key={id} label={`Adopted: ${listOf(inputs, 1)}`} onRemove={() => adopt(id, undefined)}>
            {adoptedAs && <From origin={adoptedAs} />}
            <AdoptedPieces offerId={id} />
          </Entry>
        ))}
      </ul>
      <WithdrawnPieces />
      <Button
        onClick={() => browse("trust-input")}
        title="A manifest, a CSV of roots, a trust file, public keys, a certificate, a profile or a rulebook"
      >
        <FileCheck /> Add roots, keys, profile or rules
      </Button>
      <Button onClick={() => browse("trust-folder-input")}>
        <FolderCheck /> Add folder of manifests
      </Button>
      <AddTableButton />
      <Button onClick={() => showDialog(<PasteRootDialog />)}>
        <ClipboardPaste /> Paste a root
      </Button>
      <Button disabled={busy} onClick={() => showDialog(<TrustDialog />)}>
        <KeyRound /> Trust file and keys
      </Button>
      <Button disabled={busy} onClick={() => showDialog(<CustodyDialog />)}>
        <Users /> Parties and time-stamps
      </Button>
      <ProfileChooser />
      <Button onClick={() => showDialog(<ProfileDialog digest={applied} />)}>
        <Workflow /> View or edit profiles
      </Button>
      <Rulebooks busy={busy} />
      <Button disabled={busy} onClick={() => showDialog(<RulebookDialog />)}>
        <ListChecks /> Write or edit rules
      </Button>
    </section>
  );
}

function purposeOf(readAs: NonNullable<PageFile["readAs"]>): string {
  if (readAs.kind === "table") return `as the table ${readAs.name}`;
  if (readAs.kind === "records") return `as the records of ${readAs.party}`;
  return readAs.kind === "body" ? `as the body of message ${readAs.seq}` : "as the HMAC key";
}

function From({ origin, caseId }: { origin: Origin; caseId?: string }): ReactNode {
  return (
    <p className={origin === "sender" ? "small toned open" : "small muted"}>
      {caseId !== undefined && <Text>{`for ${caseId}, `}</Text>}
      from {ORIGIN_WORDS[origin]}
      {origin === "sender" && ": anchors nothing"}
    </p>
  );
}

function Rulebooks({ busy }: { busy: boolean }): ReactNode {
  const { rulebooks = [], pieces } = useStore(summaryIn) ?? {};
  return (
    <section className="field spaced" aria-label="Rulebooks">
      Rulebooks
      {rulebooks.length === 0 && !busy && <p>None, so no values are compared.</p>}
      <ul className="bare">
        {pieces?.inUse.map(({ digest, label, source }) => {
          const rules = rulebooks.find((rulebook) => rulebook.digest === digest)?.rules;
          return (
            <Entry key={digest} label={label} onRemove={() => withdraw([digest])}>
              <p className="small muted" title={`Digest ${digest}`}>
                {rules !== undefined && `${count(rules, "rule")}, `}from <Text>{source}</Text>
              </p>
            </Entry>
          );
        })}
      </ul>
    </section>
  );
}

/** Its option is there only while it is selected, so it is never chosen. */
const PREFERRED = "preferred";

function ProfileChooser(): ReactNode {
  const summary = useStore(summaryIn);
  const inputs = useStore(activeInputs);
  const chosen = inputs.profile ?? summary?.chosenProfile ?? "";
  const preferred = chosen ? undefined : (inputs.preferredProfile ?? summary?.preferredProfile);
  const profiles = useProfiles();
  const nameOf = (wanted: string): string => {
    const profile = profiles.find(({ digest }) => digest === wanted);
    return profile ? visible(profileLabel(profile)) : "A profile that is not loaded";
  };
  return (
    <label className="field spaced">
      Profile
      <select
        value={preferred ? PREFERRED : chosen}
        onChange={({ target }) => chooseProfile(target.value || undefined)}
      >
        <option value="">As the case names it</option>
        {preferred && <option value={PREFERRED}>{nameOf(preferred)}, unless the case names another</option>}
        <optgroup label="For every case">
          {profiles.map((profile) => (
            <option key={profile.digest} value={profile.digest}>
              {visible(profileLabel(profile) + (profile.source === "built in" ? "" : `: ${profile.source}`))}
            </option>
          ))}
          {chosen !== "" && !profiles.some(({ digest }) => digest === chosen) && (
            <option value={chosen}>{nameOf(chosen)}</option>
          )}
        </optgroup>
      </select>
    </label>
  );
}
