// Which of Checks and Selected is shown, and how the keyboard gets to the inspector and back.
import { type RefObject, useEffect, useRef, useState } from "react";
import { selectElement } from "../store/selection.ts";
import { type Selection, useStore } from "../store/store.ts";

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
  useEffect(() => {
    /** The control on which Enter was the last key pressed. */
    let entered: EventTarget | null = null;
    let cameFrom: Element | null = null;
    const inInspector = (): boolean => inspectorRef.current?.contains(document.activeElement) ?? false;
    const onKeyDown = ({ key, target }: KeyboardEvent): void => {
      entered = key === "Enter" ? target : null;
      if (key === "Escape" && isEscapeForInspector(target)) selectElement(undefined);
    };
    const stopWatching = useStore.subscribe(({ selection }, before) => {
      if (selection === before.selection) return;
      const wasInside = inInspector();
      if (selection.key === undefined) {
        showSide("checks");
        if (wasInside) focusSoon(() => cameFrom);
        return;
      }
      if (!wasInside) cameFrom = document.activeElement;
      const takesFocus = wasInside || (entered !== null && entered === document.activeElement);
      showSide(takesFocus ? "selected" : sideFor(selection));
      if (takesFocus) focusSoon(() => inspectorRef.current);
    });
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    document.addEventListener("keydown", onKeyDown, options);
    document.addEventListener(
      "pointerdown",
      () => {
        entered = null;
      },
      options,
    );
    return (): void => {
      listening.abort();
      stopWatching();
    };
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
