import { useEffect, useState } from "react";
import { useStore } from "../store/store.ts";
import { engine } from "./client.ts";
import type { Engine } from "./engine.ts";

type Question = Exclude<
  keyof Engine,
  | "evaluate"
  | "cancel"
  | "simulate"
  | "export"
  | "seal"
  | "previewSealing"
  | "checkPart"
  | "selfTest"
  | "takeHelper"
>;
type Answer<Q extends Question> = Awaited<ReturnType<Engine[Q]>>;

interface Reply<T> {
  /** The evaluation and result that it is about. */
  subject: string;
  value?: T;
  error?: unknown;
}

/**
 * Asks the worker about a result. The last answer stays while a new page of the same result loads,
 * and is never shown for another result or after any input has changed.
 */
export function useQuery<Q extends Question>(
  question: Q,
  ...args: Parameters<Engine[Q]>
): Answer<Q> | undefined {
  const revision = useStore((state) => state.revision);
  const [reply, setReply] = useState<Reply<Answer<Q>>>();
  const subject = `${revision} ${args[0]}`;
  const request = JSON.stringify({ ...args });
  useEffect(() => {
    let wanted = true;
    const ask = engine()[question] as unknown as (...values: unknown[]) => Promise<Answer<Q>>;
    ask(...Object.assign([], JSON.parse(request))).then(
      (value) => wanted && setReply({ subject, value }),
      (error: unknown) => wanted && setReply({ subject, error }),
    );
    return (): void => {
      wanted = false;
    };
  }, [question, request, subject]);
  if (reply?.subject !== subject) return undefined;
  if (reply.error) throw reply.error;
  return reply.value;
}
