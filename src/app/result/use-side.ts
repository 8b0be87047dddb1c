// Which of Checks and Selected is shown, and how the keyboard gets to the inspector and back.

import { type RefObject, useEffect, useRef, useState } from "react";
import { selectElement } from "../store/selection.ts";
import { type Selection, useStore } from "../store/store.ts";
import { useListener } from "../ui/index.ts";

export type Side = "checks" | "selected";

export interface SideControl {
  side: Side;
  showSide: (side: Side) => void;
  inspectorRef: RefObject<HTMLDivElement | null>;
}

/** Enter on whatever selects something moves the focus to the inspector. Escape closes it, and the focus returns. */
export function useSide(): SideControl {
  const [side, showSide] = useState<Side>(() => sideFor(useStore.getState().selection));
  const inspectorRef = useRef<HTMLDivElement>(null);
  /** The control on which Enter was the last key pressed. */
  const entered = useRef<EventTarget>(null);
  const onInput = (event: KeyboardEvent | PointerEvent): void => {
    const key = "key" in event && event.key;
    entered.current = key === "Enter" ? event.target : null;
    if (key === "Escape" && isEscapeForInspector(event.target)) selectElement(undefined);
  };
  useListener(document, "keydown", onInput, { capture: true });
  useListener(document, "pointerdown", onInput, { capture: true });
  useEffect(() => {
    let cameFrom: Element | null = null;
    return useStore.subscribe(({ selection }, before) => {
      if (selection === before.selection) return;
      const focused = document.activeElement;
      const wasInside = inspectorRef.current?.contains(focused);
      if (selection.key === undefined) {
        showSide("checks");
        if (wasInside) focusSoon(() => cameFrom);
        return;
      }
      if (!wasInside) cameFrom = focused;
      const takesFocus = wasInside || (focused !== null && focused === entered.current);
      showSide(takesFocus ? "selected" : sideFor(selection));
      if (takesFocus) focusSoon(() => inspectorRef.current);
    });
  }, []);
  return { side, showSide, inspectorRef };
}

/** A finding is read among the checks. Anything else, and a value picked from a finding, is read in the inspector. */
function sideFor({ key, finding }: Selection): Side {
  const focused = document.activeElement;
  const isReadInChecks = finding !== undefined && !focused?.closest(".value-card, .reading");
  return key === undefined || isReadInChecks ? "checks" : "selected";
}

/** In a dialog, a menu or a text field, Escape has a meaning of its own. */
function isEscapeForInspector(target: EventTarget | null): boolean {
  if (!(target instanceof Element) || useStore.getState().selection.key === undefined) return false;
  return !document.querySelector("[role=dialog], [role=menu]") && !target.closest("input, textarea, select");
}

/** A hidden panel cannot take the focus, so this waits until the page has been drawn again. */
function focusSoon(target: () => Element | null): void {
  requestAnimationFrame(() => {
    const element = target();
    if (element instanceof HTMLElement || element instanceof SVGElement) element.focus();
  });
}
