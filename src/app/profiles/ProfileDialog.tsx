import { type ReactNode, useMemo, useState } from "react";
import { fileNamePart } from "../../base/file-name.ts";
import { messageOf } from "../../base/input-error.ts";
import { BUILT_IN_PROFILES } from "../../core/rules/profile/built-in.ts";
import type { Profile } from "../../core/rules/profile/profile.ts";
import { type ProfileFile, readProfile } from "../../core/rules/profile/read.ts";
import { profileDifferences, profileGraph } from "../../evidence/case/views/index.ts";
import { fold } from "../../graph/fold.ts";
import { parseJson, tryJson } from "../../json/read.ts";
import type { ProfileSummary } from "../engine/profile-summary.ts";
import { GraphView } from "../graph/GraphView.tsx";
import { pickedText } from "../shell/picking.ts";
import { closeAndApply } from "../store/dialog.ts";
import { trustProfile } from "../store/inputs.ts";
import { announce } from "../store/store.ts";
import { askIf } from "../store/unsaved-work.ts";
import { useProfiles } from "../trust/use-profiles.ts";
import { Button, FileButton, Hash, Modal, Problem, readText, saveFile, Texts } from "../ui/index.ts";
import { ProfileForm, withAside } from "./ProfileForm.tsx";
import { ProfileSelect } from "./ProfileSelect.tsx";
import { isProfileShaped } from "./profile-shape.ts";

const NOTHING_LIT: readonly string[] = [];

const NEW_PROFILE: ProfileFile = withAside(
  {
    id: "new-profile",
    version: "1",
    title: "New profile",
    claim_type: "claim",
    node_types: [{ type: "claim" }],
    edges: [],
  },
  true,
);

function textOf(file: ProfileFile): string {
  return `${JSON.stringify(file, null, 1)}\n`;
}

function read(text: string): Profile | string {
  try {
    return readProfile(parseJson(text), "the editor");
  } catch (error) {
    return messageOf(error);
  }
}

export function ProfileDialog({ digest }: { digest: string | undefined }): ReactNode {
  const profiles = useProfiles();
  const [base, setBase] = useState(profiles.find((candidate) => candidate.digest === digest) ?? profiles[0]);
  const [text, setText] = useState(base.text);
  const [savedText, setSavedText] = useState(text);
  const edited = text !== savedText;
  const profile = useMemo(() => read(text), [text]);
  const file = tryJson(text)?.toPlain();
  const valid = typeof profile === "string" ? undefined : profile;
  const name = valid ? `${fileNamePart(`${valid.id}-${valid.version}`)}.profile.json` : "";
  const load = (loaded: string, from: ProfileSummary = base): void =>
    askIf(edited, "The profile that you have edited has not been saved or applied.", () => {
      setBase(from);
      setText(loaded);
      setSavedText(loaded);
    });
  const save = (): void => {
    saveFile(name, text, "application/json");
    setSavedText(text);
  };
  const isTrusted = profiles.some((known) => known.digest === valid?.digest);
  // The first change to one of the paper's profiles makes it the user's own, which rewards no suppression.
  const isBuiltIn = BUILT_IN_PROFILES.some((builtIn) => builtIn.digest === valid?.digest);
  const trust = (applied?: Profile): void =>
    closeAndApply(() => trustProfile(isTrusted ? undefined : pickedText(name, text), applied?.digest));
  return (
    <Modal title="Profiles" wide holdsWork={edited}>
      <div className="row wrap bottom">
        <ProfileSelect
          label="Start from"
          profiles={profiles}
          value={base}
          onChange={(chosen) => load(chosen.text, chosen)}
        />
        <Button onClick={() => load(textOf(NEW_PROFILE))}>New</Button>
        <FileButton
          testId="profile-input"
          onFiles={([chosen]) =>
            chosen && readText(chosen).then(load, (error: unknown) => announce(messageOf(error)))
          }
        >
          Load a file
        </FileButton>
        <span className="grow" />
        <Button disabled={!valid} onClick={save}>
          Save
        </Button>
        <Button
          disabled={!valid || isTrusted}
          title="Use it for the cases that name it"
          onClick={() => trust()}
        >
          Trust only
        </Button>
        <Button
          className="primary"
          disabled={!valid}
          title="Use it also for the cases that name no profile"
          onClick={() => trust(valid)}
        >
          Trust and apply
        </Button>
      </div>
      {typeof profile === "string" ? (
        <Problem className="callout profile-state" message={profile} />
      ) : (
        <ProfileView profile={profile} profiles={profiles} base={base} />
      )}
      {isProfileShaped(file) && (
        <ProfileForm
          file={file}
          onChange={(changed) => setText(textOf(isBuiltIn ? withAside(changed, true) : changed))}
        />
      )}
      <details open={!isProfileShaped(file) || undefined}>
        <summary>The file as JSON</summary>
        <textarea
          className="mono full-width"
          aria-label="The profile as JSON"
          rows={12}
          spellCheck={false}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      </details>
    </Modal>
  );
}

interface ProfileViewProps {
  profile: Profile;
  profiles: readonly ProfileSummary[];
  base: ProfileSummary;
}

function ProfileView({ profile, profiles, base }: ProfileViewProps): ReactNode {
  const [chosen, setChosen] = useState<ProfileSummary>();
  const other = chosen ?? base;
  const graph = useMemo(() => fold(profileGraph(profile)), [profile]);
  const differences = profileDifferences(readProfile(parseJson(other.text), other.source), profile);
  return (
    <div className="stack tight profile-state">
      <div className="inset-graph tall">
        <GraphView graph={graph} lit={NOTHING_LIT} onPick={() => undefined} testId="profile-graph" />
      </div>
      <p data-testid="profile-digest">
        Digest <Hash value={profile.digest} />
      </p>
      <div className="row top">
        <ProfileSelect label="Compared with" profiles={profiles} value={other} onChange={setChosen} />
        <ul className="small grow" data-testid="profile-differences">
          {differences.length === 0 && <li>No difference.</li>}
          <Texts as="li">{differences}</Texts>
        </ul>
      </div>
    </div>
  );
}
