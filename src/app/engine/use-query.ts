import { useEffect, useState } from "react";
import { useStore } from "../store/store.ts";
import { engine } from "./client.ts";
import type * as queries from "./queries/index.ts";

type Queries = typeof queries;
type Question = keyof Queries;
/** The worker supplies each query's first parameter. */
type Arguments<Q extends Question> = Parameters<Queries[Q]> extends [unknown, ...infer Rest] ? Rest : never;
type Answer<Q extends Question> = Awaited<ReturnType<Queries[Q]>>;

export function ask<Q extends Question>(question: Q, ...args: Arguments<Q>): Promise<Answer<Q>> {
  return engine().query(question, args) as Promise<Answer<Q>>;
}

interface Reply<T> {
  /** Identifies the revision and the result that the reply belongs to. */
  subject: string;
  value?: T;
  error?: unknown;
}

/**
 * Asks the worker about a result. The last answer stays while a new page of the same result loads,
 * and is never shown for another result or after any input has changed.
 */
export function useQuery<Q extends Question>(question: Q, ...args: Arguments<Q>): Answer<Q> | undefined {
  const revision = useStore((state) => state.revision);
  const [reply, setReply] = useState<Reply<Answer<Q>>>();
  const subject = `${revision} ${args[0]}`;
  const request = JSON.stringify({ ...args });
  useEffect(() => {
    let wanted = true;
    ask(question, ...(Object.assign([], JSON.parse(request)) as Arguments<Q>)).then(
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
