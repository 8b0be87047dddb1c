import { useEffect, useRef, useState } from "react";
import { messageOf } from "../../base/input-error.ts";
import type { MappingStep } from "../../evidence/case/assembly/mapping.ts";
import type { SealedCase } from "../../result/sealing.ts";
import { engine } from "../engine/client.ts";
import type { PageDesk, PageFile } from "../engine/page-desk.ts";
import type { ProfileSummary } from "../engine/profile-summary.ts";
import type { SealPreview } from "../engine/sealing.ts";
import { useStore } from "../store/store.ts";
import { mappingOf, suggestedSteps } from "./suggest.ts";

export interface Choices {
  profile: ProfileSummary;
  caseId: string;
  steps: MappingStep[];
}

export interface Sealing extends Choices {
  tasks: SealPreview["tasks"];
  /** The sealed cases, or why there are none. Any change takes it away. */
  outcome: SealedCase[] | string | undefined;
  choose: (change: Partial<Choices>) => void;
  seal: () => void;
}

function deskOf(files: readonly PageFile[], profile?: string, caseId?: string): PageDesk {
  const { trust } = useStore.getState().desk;
  return { evidence: files, trust, pastedRoots: [], adopted: {}, profile, caseId };
}

export function useSealing(
  files: readonly PageFile[],
  profiles: readonly [ProfileSummary, ...ProfileSummary[]],
): Sealing {
  const [choices, setChoices] = useState<Choices>({ profile: profiles[0], caseId: "", steps: [] });
  const [tasks, setTasks] = useState<SealPreview["tasks"]>();
  const [outcome, setOutcome] = useState<Sealing["outcome"]>();
  const turn = useRef(0);
  const latest = <T>(work: Promise<T>, take: (value: T) => void): void => {
    const own = ++turn.current;
    setOutcome(undefined);
    work.then(
      (value) => own === turn.current && take(value),
      (error: unknown) => own === turn.current && setOutcome(messageOf(error)),
    );
  };
  // biome-ignore lint/correctness/useExhaustiveDependencies: only other files call for another reading
  useEffect(() => {
    latest(engine().previewSealing(deskOf(files)), ({ tasks: found, mapping }) => {
      const profile = profiles.find(({ id }) => id === mapping?.profile_id) ?? choices.profile;
      setTasks(found);
      setChoices({
        profile,
        caseId: "",
        steps: suggestedSteps(
          found ?? [],
          profile.types.map(({ type }) => type),
          mapping,
        ),
      });
    });
  }, [files]);
  const { profile, caseId, steps } = choices;
  return {
    ...choices,
    tasks,
    outcome,
    choose: (change) => {
      turn.current++;
      setOutcome(undefined);
      setChoices({ ...choices, ...change });
    },
    seal: () =>
      latest(
        engine().seal(
          deskOf(files, profile.digest, caseId.trim() || undefined),
          tasks && mappingOf(steps, profile.id),
        ),
        setOutcome,
      ),
  };
}
