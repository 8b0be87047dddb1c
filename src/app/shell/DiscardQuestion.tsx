import type { ReactNode } from "react";
import { closeQuestion, useUnsavedWork } from "../store/unsaved-work.ts";
import { focusOnArrival } from "../ui/focus.ts";
import { Modal } from "../ui/Modal.tsx";

/** It opens over any other dialog. Escape and Enter both keep the work. */
export function DiscardQuestion(): ReactNode {
  const question = useUnsavedWork((state) => state.question);
  if (!question) return null;
  const discard = (): void => {
    closeQuestion();
    question.discard();
  };
  return (
    <Modal title="Discard your changes?" onClose={closeQuestion}>
      <p>{question.loss}</p>
      <div className="row end">
        <button type="button" onClick={discard}>
          Discard
        </button>
        <button type="button" className="primary" ref={focusOnArrival} onClick={closeQuestion}>
          Keep working
        </button>
      </div>
    </Modal>
  );
}
