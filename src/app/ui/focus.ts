/** A ref for the control that takes over when the one that had the keyboard's place is gone. */
export function focusOnArrival(element: HTMLElement | null): void {
  element?.focus();
}
