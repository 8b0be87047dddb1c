import { Undo2 } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { Tab, TabList, TabPanel, Tabs } from "react-aria-components";
import { groupBy } from "../../base/collections.ts";
import { fileNamePart } from "../../base/file-name.ts";
import { messageOf } from "../../base/input-error.ts";
import { quote, visible } from "../../base/text.ts";
import { digestOf } from "../../crypto/digest.ts";
import { faultInDraft } from "../../evidence/case/authoring/index.ts";
import { parseJson } from "../../json/read.ts";
import type { RulebookInUse } from "../engine/queries/rulebook-editor.ts";
import { ManualButton } from "../manual/Manual.tsx";
import { pickedText } from "../shell/picking.ts";
import { closeAndApply, closeDialog } from "../store/dialog.ts";
import { withdraw } from "../store/inputs.ts";
import { summaryIn, useStore } from "../store/store.ts";
import { askIf } from "../store/unsaved-work.ts";
import {
  Button,
  MenuButton,
  Modal,
  PaneBoundary,
  Problem,
  readText,
  Select,
  saveFile,
  Text,
  takeFiles,
} from "../ui/index.ts";
import { Details } from "./Details.tsx";
import { RuleList } from "./RuleList.tsx";
import { Suggestions } from "./Suggestions.tsx";
import { newDraft, type Opened, openText, useDraft } from "./use-draft.ts";
import { Values } from "./Values.tsx";

export interface Start extends Opened {
  /** The rulebook in use that this one will take the place of. */
  earlier: RulebookInUse | undefined;
}

interface Props {
  start: Start;
  inUse: readonly RulebookInUse[];
  onStart: (start: Start) => void;
}

/** CLM-9 comes before CLM-10. */
const IN_ORDER = new Intl.Collator("en", { numeric: true });

export function Editor({ start, inUse, onStart }: Props): ReactNode {
  const { draft, text, version, isUnsaved, change, undo, markSaved } = useDraft(start);
  const [tab, setTab] = useState("rules");
  const [loadFault, setLoadFault] = useState<string>();
  const fileInput = useRef<HTMLInputElement>(null);
  const [chosenId, setChosenId] = useState(useStore.getState().openId);
  const cases = useStore(summaryIn)?.rows.filter(({ kind }) => kind === "case") ?? [];
  const caseId = (
    cases.find(({ id }) => id === chosenId) ??
    cases.find(({ tone }) => tone === "good") ??
    cases[0]
  )?.id;
  const bySubject = groupBy(cases, ({ subject }) => subject);
  const caseNames = cases
    .map(
      ({ id, subject, input }) =>
        [id, bySubject.get(subject)?.[1] ? `${subject}, ${input}` : subject] as const,
    )
    .sort(([, a], [, b]) => IN_ORDER.compare(a, b));
  const editing = { draft, onChange: change, caseId };
  const fault = useMemo(() => faultInDraft(draft), [draft]);
  const isEmpty = draft.tables.length + draft.labels.length === 0;
  const fileName = `${fileNamePart(`${draft.id}-${version}`)}.rulebook.json`;

  const digest = useMemo(() => digestOf(parseJson(text)), [text]);
  const isUnused = !isUnsaved && !isEmpty && !inUse.some((one) => one.digest === digest);
  const close = (): void =>
    askIf(
      isUnused,
      "This rulebook is saved, but not in use. If you close it now, it decides no case.",
      closeDialog,
    );

  const restart = (next: Start): void =>
    askIf(isUnsaved, "The rulebook that you have edited has not been saved.", () => onStart(next));
  const load = async (file: File): Promise<void> => {
    try {
      const opened = openText(await readText(file));
      restart({ ...opened, earlier: inUse.find((one) => openText(one.text).draft.id === opened.draft.id) });
    } catch (error) {
      setLoadFault(`${file.name}: ${messageOf(error)}`);
    }
  };
  const save = (): void => {
    saveFile(fileName, text, "application/json");
    markSaved();
  };
  // The page stores nothing, and a report that names a rulebook needs a file that can be found again.
  const saveAndUse = (): void =>
    closeAndApply(() => {
      if (isUnsaved) save();
      withdraw(start.earlier ? [start.earlier.digest] : [], [pickedText(fileName, text)]);
    });

  return (
    <Modal title="Rulebook" className="rulebook-modal" holdsWork={isUnsaved} onClose={close}>
      <div className="rulebook-editor">
        <div className="column values-side">
          <label className="row side-head">
            <strong className="word">Values in</strong>
            <Select
              className="grow"
              value={caseId ?? ""}
              disabled={!caseId}
              options={caseId ? caseNames : [["", "No case is open"]]}
              onChange={setChosenId}
            />
          </label>
          <PaneBoundary>
            <Values {...editing} />
          </PaneBoundary>
        </div>
        <Tabs className="fill" selectedKey={tab} onSelectionChange={(key) => setTab(String(key))}>
          <div className="tab-bar row spread">
            <TabList aria-label="Parts of the rulebook">
              <Tab id="rules">Rules{draft.rules.length > 0 && ` (${draft.rules.length})`}</Tab>
              <Tab id="suggested">Suggest rules</Tab>
              <Tab id="details">Details</Tab>
            </TabList>
            <div className="row">
              <Button className="quiet" disabled={!undo} onClick={undo}>
                <Undo2 /> Undo
              </Button>
              <ManualButton file="rulebooks.md" />
            </div>
          </div>
          <TabPanel key={tab} id={tab} className="scroller rules-side">
            <PaneBoundary>
              {tab === "rules" && (
                <RuleList {...editing} onShowCase={setChosenId} onSuggest={() => setTab("suggested")} />
              )}
              {tab === "suggested" && <Suggestions {...editing} />}
              {tab === "details" && <Details {...editing} text={text} />}
            </PaneBoundary>
          </TabPanel>
        </Tabs>
      </div>
      <Problem message={loadFault} />
      <div className="row">
        <MenuButton
          label="Open a rulebook"
          choices={[
            { label: "From a file…", action: () => fileInput.current?.click() },
            { label: "A new rulebook", action: () => restart({ draft: newDraft(), earlier: undefined }) },
            ...inUse.map((earlier, index) => ({
              label: visible(`In use${inUse.length > 1 ? ` (${index + 1})` : ""}: ${earlier.title}`),
              action: () => restart({ ...openText(earlier.text), earlier }),
            })),
          ]}
        />
        <input
          ref={fileInput}
          type="file"
          hidden
          data-testid="rulebook-input"
          onChange={({ target }) => takeFiles(target).map(load)}
        />
        <p className={`grow small editor-state ${fault ? "toned open" : "muted"}`} role="status">
          <Text>
            {fault ?? (isUnsaved || isUnused ? stateInWords(isUnsaved, version, start.earlier) : "")}
          </Text>
        </p>
        <Button disabled={isEmpty || fault !== undefined} onClick={save}>
          Save
        </Button>
        <Button className="primary" disabled={isEmpty || fault !== undefined} onClick={saveAndUse}>
          {isUnsaved ? "Save and use" : "Use"}
        </Button>
      </div>
    </Modal>
  );
}

function stateInWords(isUnsaved: boolean, version: string, replaced: RulebookInUse | undefined): string {
  const state = `Version ${version} is ${isUnsaved ? "not saved" : "saved, but not in use"}. No decision changes until you use it.`;
  return replaced ? `${state} It will replace ${quote(replaced.title)}.` : state;
}
