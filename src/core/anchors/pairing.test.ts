import { expect, test } from "vitest";
import { pairWithRoots } from "./pairing.ts";
import { rootListOf } from "./root-list.ts";

/** "A=1" is the root 1 listed for case A, and "=1" the same with no case id. A "!" marks the sender's. */
function givenRoot(text) {
  const [caseId, root] = text.replace("!", "").split("=");
  return {
    caseId: caseId || undefined,
    root,
    source: text,
    origin: text.endsWith("!") ? "sender" : "own-records",
  };
}

/** "A" is a bundle of case A, "A=1" one that states the root 1, and "a" a disclosure from case A. */
function claimant(text, index) {
  const [name, statedRoot] = text.split("=");
  const kind = name === name.toUpperCase() ? "bundle" : "disclosure";
  return {
    id: String(index),
    sha256: String(index),
    kind,
    inputs: [text],
    caseId: name.toUpperCase(),
    statedRoot,
  };
}

const words = (text) => text.split(" ").filter(Boolean);

test.each([
  ["a lone root goes to a lone bundle of its case", "A", "A=1", {}, "1"],
  ["and to one of another case, which it then rejects", "B", "A=1", {}, "1"],
  ["but not when its own bundle could not be read", "B", "A=1", { unjudged: [{ caseId: "A" }] }, "-"],
  ["nor when an unknown file could not be read", "B", "A=1", { unjudged: [{}] }, "-"],
  ["nor when part of the list could not be read", "B", "A=1", { isListIncomplete: true }, "-"],
  ["nor when a disclosure is of its case", "B a", "A=1", {}, "- 1"],
  ["an unrelated disclosure does not take it away", "B c", "A=1", {}, "1 -"],
  ["a lone disclosure is like a lone bundle", "b", "A=1", {}, "1"],
  ["several pair by case id", "B A b C", "A=1 B=2", {}, "2 1 2 -"],
  ["two submissions share their root", "A A", "A=1", {}, "1 1"],
  ["records that agree are one", "A B", "A=1 A=1", {}, "1 -"],
  ["records that differ are not used", "A B", "A=1 A=2 B=3", {}, "- 3"],
  ["a root with no id is a second record of the only listed case", "A", "A=1 =2", {}, "-"],
  ["and of the only open case, in a longer list", "A", "A=1 B=3 =2", {}, "-"],
  ["a root with no id goes to the only open case", "A A a", "=1", {}, "1 1 1"],
  ["among several cases, to the one that states it", "A=1 B=2 C", "=2", {}, "- 2 -"],
  ["the sender's root gives way to ours", "A", "A=2! A=1", {}, "1"],
  ["the sender cannot say which case our root is for", "B", "A=2! =1", {}, "1"],
  ["a named case is looked up in the list", "A B", "A=1 B=2", { targetCase: "B" }, "- 2"],
  ["a lone bundle is judged as the named case", "A", "A=1 B=2", { targetCase: "B" }, "2"],
])("%s", (_, open, roots, { targetCase, ...others }, expected) => {
  const signed = new Map();
  const list = rootListOf(words(roots).map(givenRoot), signed, targetCase, new Map());
  const inputs = {
    list,
    signed,
    lineages: new Map(),
    targetCase,
    isListIncomplete: false,
    unjudged: [],
    ...others,
  };
  const pairs = pairWithRoots(words(open).map(claimant), inputs);
  expect(pairs.map(({ judgedBy }) => judgedBy.given?.root ?? "-").join(" ")).toBe(expected);
});
