import type { ReactNode } from "react";
import { closeQuestion, useUnsavedWork } from "../store/unsaved-work.ts";
import { Button, focusOnArrival, Modal } from "../ui/index.ts";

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
        <Button onClick={discard}>Discard</Button>
        <Button className="primary" ref={focusOnArrival} onClick={closeQuestion}>
          Keep working
        </Button>
      </div>
    </Modal>
  );
}
