import { type RefObject, useEffect, useEffectEvent } from "react";

/** Listens for as long as the component is mounted, always with its latest `handle`. */
export function useListener<Type extends keyof WindowEventMap>(
  target: EventTarget | RefObject<HTMLElement | null>,
  type: Type,
  handle: (event: WindowEventMap[Type]) => void,
  { capture = false }: EventListenerOptions = {},
): void {
  const listener = useEffectEvent((event: Event) => handle(event as WindowEventMap[Type]));
  useEffect(() => {
    const stop = new AbortController();
    const source = target instanceof EventTarget ? target : target.current;
    source?.addEventListener(type, (event) => listener(event), { capture, signal: stop.signal });
    return (): void => stop.abort();
  }, [target, type, capture]);
}
