import type { Draft } from "../../evidence/case/authoring/index.ts";

/** What every part of the editor is given. */
export interface Editing {
  draft: Draft;
  onChange: (draft: Draft) => void;
  /** The case whose values are shown. Undefined when none is open. */
  caseId: string | undefined;
}
