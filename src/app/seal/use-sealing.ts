import { useEffect, useEffectEvent, useRef, useState } from "react";
import { messageOf } from "../../base/input-error.ts";
import { printableJson } from "../../json/printable.ts";
import { MAPPING_FORMAT, type Mapping, type MappingStep } from "../../seal/mapping.ts";
import { engine } from "../engine/client.ts";
import type { PageFile, PageInputs } from "../engine/page-inputs.ts";
import type { ProfileSummary } from "../engine/profile-summary.ts";
import type { EventChoice, SealOutcome, SealPreview } from "../engine/sealing.ts";
import { pickedText } from "../shell/picking.ts";
import { useStore } from "../store/store.ts";
import { askIf } from "../store/unsaved-work.ts";
import { useProfiles } from "../trust/use-profiles.ts";
import { saveFile } from "../ui/index.ts";
import { profileInUse, profileOfFiles } from "./sealing-profile.ts";
import { mappingOf, suggestedSteps } from "./suggest.ts";

interface Choices {
  /** Only if the user chose one. */
  chosenProfile: ProfileSummary | undefined;
  isExtending: boolean;
  caseId: string;
  steps: MappingStep[];
  /** By file id: the event that is to commit to the file. */
  documents: Readonly<Record<string, EventChoice | undefined>>;
}

export interface Sealing extends Choices {
  profiles: readonly ProfileSummary[];
  /** A string says why there is none to seal under. */
  profile: ProfileSummary | string;
  sealed: SealPreview["sealed"];
  /** The files have been read, which says how they are to be sealed. */
  isReady: boolean;
  tasks: SealPreview["tasks"];
  spareFiles: PageFile[];
  events: EventChoice[];
  /** The sealed cases, or the reason why sealing failed. Any edit clears it. */
  outcome: SealOutcome | string | undefined;
  /** The mapping was edited and has not been saved since, or a case id or a document was chosen and nothing sealed. */
  holdsWork: boolean;
  saveMapping: () => void;
  choose: (change: Partial<Choices>) => void;
  seal: () => void;
}

/** The profiles go as files of their own, because they may be a sample's, or have come with a review. */
function inputsOf(files: readonly PageFile[], profiles: readonly ProfileSummary[]): PageInputs {
  const trust = profiles.map(({ digest, source, text }) => ({
    ...pickedText(source, text),
    id: digest,
    batch: 0,
    origin: "own-records" as const,
  }));
  return { evidence: files, trust, pastedRoots: [], adopted: {} };
}

export function useSealing(files: readonly PageFile[]): Sealing {
  const trusted = useProfiles();
  const [inUse] = useState(() => profileInUse(useStore.getState(), trusted));
  const [choices, setChoices] = useState<Choices>({
    chosenProfile: undefined,
    isExtending: true,
    caseId: "",
    steps: [],
    documents: {},
  });
  const profilesWith = (read: SealPreview | undefined): ProfileSummary[] => [
    ...new Map([...trusted, ...(read?.profiles ?? [])].map((one) => [one.digest, one])).values(),
  ];
  const profileFor = (read: SealPreview | undefined): Sealing["profile"] =>
    choices.chosenProfile ?? (read && profileOfFiles(read, profilesWith(read))) ?? inUse;
  /** What the files hold, and the files that it was read from. */
  const [preview, setPreview] = useState<SealPreview & { files: readonly PageFile[] }>();
  const [outcome, setOutcome] = useState<Sealing["outcome"]>();
  const [editing, setEditing] = useState<"untouched" | "unsaved" | "saved">("untouched");
  const mappingRead = useRef<string>(undefined);
  const turn = useRef(0);
  const latest = <T>(work: Promise<T>, take: (value: T) => void, isCurrent: () => boolean): void => {
    setOutcome(undefined);
    work.then(
      (value) => isCurrent() && take(value),
      (error: unknown) => isCurrent() && setOutcome(messageOf(error)),
    );
  };
  // The user can keep editing while files are read, so the result must be combined with the latest choices.
  const takeFiles = useEffectEvent((read: SealPreview): void => {
    const { tasks: found, mapping } = read;
    const fill = (from: Mapping | undefined): void => {
      const under = profileFor(read);
      const types = typeof under === "string" ? [] : under.types.map(({ type }) => type);
      setChoices({ ...choices, steps: suggestedSteps(found ?? [], types, from) });
    };
    const startOver = (): void => {
      fill(mapping);
      setEditing("untouched");
    };
    const isNewMapping = mapping !== undefined && JSON.stringify(mapping) !== mappingRead.current;
    mappingRead.current = JSON.stringify(mapping);
    setPreview({ ...read, files });
    if (editing === "untouched") {
      startOver();
      return;
    }
    fill({ format: MAPPING_FORMAT, steps: choices.steps });
    if (isNewMapping)
      askIf(
        editing === "unsaved",
        "The mapping in the file would replace the one that you have edited.",
        startOver,
      );
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: only other files call for another reading
  useEffect(() => {
    let isCurrent = true;
    turn.current++;
    latest(engine().previewSealing(inputsOf(files, trusted)), takeFiles, () => isCurrent);
    return (): void => {
      isCurrent = false;
    };
  }, [files]);
  const { caseId, steps } = choices;
  const profile = profileFor(preview);
  const tasks = preview?.tasks;
  const spareFiles = files.filter(({ id }) => preview?.spareFiles.includes(id));
  const events: EventChoice[] = [
    ...(preview?.events ?? []),
    ...steps.map(({ id, event_type }) => ({ event: id, type: event_type })),
  ];
  const documents = spareFiles.flatMap((file) => {
    const choice = choices.documents[file.id];
    return choice && events.some(({ event }) => event === choice.event) ? { ...choice, file } : [];
  });
  // A spare file counts as having come with a draft, so that it is named as unused and is not an error.
  const batch = files.find((file) => !spareFiles.includes(file))?.batch ?? 0;
  const drafts = files
    .filter((file) => !documents.some((document) => document.file === file))
    .map((file) => (spareFiles.includes(file) ? { ...file, batch } : file));
  return {
    ...choices,
    profiles: profilesWith(preview),
    profile,
    sealed: preview?.sealed,
    isReady: files.length > 0 && preview?.files === files && typeof profile !== "string",
    tasks,
    spareFiles,
    events,
    outcome,
    holdsWork:
      editing === "unsaved" || ((caseId !== "" || documents.length > 0) && typeof outcome !== "object"),
    saveMapping: () => {
      if (typeof profile === "string") return;
      saveFile("mapping.json", printableJson(mappingOf(steps, profile.id)), "application/json");
      if (editing === "unsaved") setEditing("saved");
    },
    choose: (change) => {
      if (change.steps) setEditing("unsaved");
      turn.current++;
      setOutcome(undefined);
      setChoices({ ...choices, ...change });
    },
    seal: () => {
      if (typeof profile === "string") return;
      const parts = drafts.filter(({ name }) => !preview?.profiles.some(({ source }) => source === name));
      const request = {
        inputs: {
          ...inputsOf(parts, [profile]),
          profile: profile.digest,
          caseId: caseId.trim() || undefined,
        },
        mapping: tasks && mappingOf(steps, profile.id),
        documents,
        isExtending: choices.isExtending && preview?.sealed !== undefined,
      };
      const own = ++turn.current;
      latest(engine().seal(request), setOutcome, () => own === turn.current);
    },
  };
}
