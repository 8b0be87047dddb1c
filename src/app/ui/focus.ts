/** A ref that focuses a control as it appears, for when the control that had the focus has been removed. */
export function focusOnArrival(element: HTMLElement | null): void {
  element?.focus();
}
