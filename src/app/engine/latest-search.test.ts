import { expect, test } from "vitest";
import { latestSearch } from "./latest-search.ts";

test("a new text stops the search in its own subject alone, and the same text shares it", async () => {
  const started = [];
  let mayEnd = false;
  const search = latestSearch(function* (_subject, text) {
    started.push(text);
    while (!mayEnd) yield { stage: "Searching", done: 0, total: 1 };
    return text.toUpperCase();
  });
  const [queue, other] = [{}, {}];
  const all = Promise.allSettled([
    search(queue, "a"),
    search(other, "x"),
    search(queue, "ab"),
    search(queue, "ab"),
  ]);
  mayEnd = true;
  expect((await all).map(({ value, reason }) => value ?? reason.name)).toEqual([
    "AbortError",
    "X",
    "AB",
    "AB",
  ]);
  expect(started).toEqual(["a", "x", "ab"]);
});
