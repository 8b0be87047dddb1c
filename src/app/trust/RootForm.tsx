import { type ReactNode, useState } from "react";
import { messageOf } from "../../base/input-error.ts";
import { parseRoot } from "../../core/anchors/root.ts";
import type { Origin } from "../../report/report.ts";
import { pickedText } from "../shell/picking.ts";
import { addTrustFiles, pasteRoot } from "../store/inputs.ts";
import { useRemembered } from "../store/memory.ts";
import { openRowIn, useStore } from "../store/store.ts";
import { leavingWhatIf } from "../store/unsaved-work.ts";
import { Problem, TextArea, TextField, wasCopiedHere } from "../ui/index.ts";
import { OriginButtons } from "./OriginButtons.tsx";

type Reading = { root: string } | { cells: true } | { problem: string };

function read(text: string): Reading {
  if (text.trim() === "") return { problem: "Paste the root first, then say where it came from." };
  try {
    return { root: parseRoot(text) };
  } catch (error) {
    return /\S[\t,;|]/.test(text) && /[0-9a-f]{64}/i.test(text)
      ? { cells: true }
      : { problem: messageOf(error) };
  }
}

export function RootForm(): ReactNode {
  const id = useStore(({ openId }) => openId ?? "");
  // The form unmounts during each verification, and what was typed must stay.
  const [text, setText] = useRemembered(id, "typed root", "");
  return <RootFields text={text} onChange={setText} onDone={() => setText("")} />;
}

interface FieldsProps {
  text: string;
  onChange: (text: string) => void;
  onDone: () => void;
}

export function RootFields({ text, onChange, onDone }: FieldsProps): ReactNode {
  const openCase = useStore(openRowIn)?.committedCase;
  const [caseId, setCaseId] = useState(openCase ?? "");
  const [tried, setTried] = useState(false);
  const reading = read(text);
  const use = (origin: Origin): void => {
    setTried(true);
    if ("problem" in reading) return;
    leavingWhatIf(() => {
      onDone();
      if ("cells" in reading) addTrustFiles([pickedText("pasted cells", text)], origin);
      else
        pasteRoot({
          root: reading.root,
          caseId: (caseId === openCase ? caseId : caseId.trim()) || undefined,
          source: wasCopiedHere(reading.root)
            ? "pasted after being copied from this very page, which proves nothing"
            : "pasted by the reviewer",
          origin,
        });
    });
  };
  const problem = tried && "problem" in reading ? reading.problem : undefined;
  return (
    <div className="root-form">
      <TextArea
        label="Trusted root"
        className="mono"
        rows={"cells" in reading ? 5 : 1}
        value={text}
        placeholder="64 hex digits"
        aria-invalid={problem !== undefined}
        onChange={onChange}
      />
      {!("cells" in reading) && <TextField label="Case id" value={caseId} onChange={setCaseId} />}
      <div className="row wrap full">
        <OriginButtons question="Where did it come from?" onChoose={use} />
        <span className="muted small">A root copied from this page or from the sender proves nothing.</span>
      </div>
      <Problem className="full toned" message={problem} />
      {"root" in reading && wasCopiedHere(reading.root) && (
        <p className="full toned bad" role="alert">
          You copied this root from this very page. A forged bundle would match its own root just as well, so
          get it from your records instead.
        </p>
      )}
    </div>
  );
}
