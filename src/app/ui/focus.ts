import { type RefObject, useEffect, useRef } from "react";
/** A ref that focuses a control as it appears, for when the control that had the focus has been removed. */
export function focusOnArrival(element: HTMLElement | null): void {
  element?.focus();
}

/** Scrolls an element into view when it becomes the selected one. */
export function useReveal<E extends Element>(selected: boolean): RefObject<E | null> {
  const element = useRef<E>(null);
  useEffect(() => {
    if (selected) element.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [selected]);
  return element;
}
