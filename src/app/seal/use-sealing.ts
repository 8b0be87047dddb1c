import { useEffect, useEffectEvent, useRef, useState } from "react";
import { messageOf } from "../../base/input-error.ts";
import { printableJson } from "../../json/printable.ts";
import type { Mapping, MappingStep } from "../../seal/mapping.ts";
import { engine } from "../engine/client.ts";
import type { PageFile, PageInputs } from "../engine/page-inputs.ts";
import type { ProfileSummary } from "../engine/profile-summary.ts";
import type { EventChoice, SealOutcome, SealPreview } from "../engine/sealing.ts";
import { useStore } from "../store/store.ts";
import { askIf } from "../store/unsaved-work.ts";
import { saveFile } from "../ui/index.ts";
import { mappingOf, suggestedSteps } from "./suggest.ts";

interface Choices {
  profile: ProfileSummary;
  caseId: string;
  steps: MappingStep[];
  /** By file id: the event that is to commit to the file. */
  documents: Readonly<Record<string, EventChoice | undefined>>;
}

export interface Sealing extends Choices {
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

function inputsOf(files: readonly PageFile[], profile?: string, caseId?: string): PageInputs {
  const { trust } = useStore.getState().inputs;
  return { evidence: files, trust, pastedRoots: [], adopted: {}, profile, caseId };
}

export function useSealing(
  files: readonly PageFile[],
  profiles: readonly [ProfileSummary, ...ProfileSummary[]],
): Sealing {
  const [choices, setChoices] = useState<Choices>({
    profile: profiles[0],
    caseId: "",
    steps: [],
    documents: {},
  });
  const [preview, setPreview] = useState<SealPreview>();
  const [outcome, setOutcome] = useState<Sealing["outcome"]>();
  const [editing, setEditing] = useState<"untouched" | "unsaved" | "saved">("untouched");
  const mappingRead = useRef<string>(undefined);
  const turn = useRef(0);
  const latest = <T>(work: Promise<T>, take: (value: T) => void): void => {
    const own = ++turn.current;
    setOutcome(undefined);
    work.then(
      (value) => own === turn.current && take(value),
      (error: unknown) => own === turn.current && setOutcome(messageOf(error)),
    );
  };
  // The user can keep editing while files are read, so the result must be combined with the latest choices.
  const takeFiles = useEffectEvent((read: SealPreview): void => {
    const { tasks: found, mapping } = read;
    const fill = (profile: ProfileSummary, from: Mapping | undefined): void => {
      const types = profile.types.map(({ type }) => type);
      setChoices({ ...choices, profile, steps: suggestedSteps(found ?? [], types, from) });
    };
    const startOver = (): void => {
      fill(profiles.find(({ id }) => id === mapping?.profile_id) ?? choices.profile, mapping);
      setEditing("untouched");
    };
    const isNewMapping = mapping !== undefined && JSON.stringify(mapping) !== mappingRead.current;
    mappingRead.current = JSON.stringify(mapping);
    setPreview(read);
    if (editing === "untouched") {
      startOver();
      return;
    }
    fill(choices.profile, { ...mappingOf([], choices.profile.id), steps: choices.steps });
    if (isNewMapping)
      askIf(
        editing === "unsaved",
        "The mapping in the file would replace the one that you have edited.",
        startOver,
      );
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: only other files call for another reading
  useEffect(() => {
    latest(engine().previewSealing(inputsOf(files)), takeFiles);
  }, [files]);
  const { profile, caseId, steps } = choices;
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
    tasks,
    spareFiles,
    events,
    outcome,
    holdsWork:
      editing === "unsaved" || ((caseId !== "" || documents.length > 0) && typeof outcome !== "object"),
    saveMapping: () => {
      saveFile("mapping.json", printableJson(mappingOf(steps, profile.id)), "application/json");
      if (editing === "unsaved") setEditing("saved");
    },
    choose: (change) => {
      if (change.steps) setEditing("unsaved");
      turn.current++;
      setOutcome(undefined);
      setChoices({ ...choices, ...change });
    },
    seal: () =>
      latest(
        engine().seal(
          inputsOf(drafts, profile.digest, caseId.trim() || undefined),
          tasks && mappingOf(steps, profile.id),
          documents,
        ),
        setOutcome,
      ),
  };
}
