import { expect, test } from "vitest";
import { fixture } from "../../../fixtures/cases.ts";
import { inputsOf } from "../../../fixtures/judge.ts";
import { harOf, send, task } from "../../../fixtures/traffic.ts";
import { Workspace } from "../../verify/workspace.ts";
import { queueOf } from "./queue.ts";

const unanswered = send(task("COMPLETED", { id: "b" }));
delete unanswered.response.content.text;
const NO_BODIES = "Bodies of requests or responses are missing or unreadable";

test.each([
  ["PARTLY AUDITED", harOf([send(task("COMPLETED", { id: "a" })), unanswered]), NO_BODIES],
  ["NOTHING COULD BE AUDITED", harOf([unanswered]), NO_BODIES],
  ["valid-partial", fixture("a2a/cards/extra-field-added.json"), "The signature leaves fields uncovered"],
  ["no-key", fixture("a2a/cards/unknown-key.json"), "Not anchored by a trusted key"],
])("the cause of %s is its own", async (outcome, file, cause) => {
  const inputs = inputsOf(file, [fixture("a2a/cards/keys.jwks.json")]);
  const { report, allDetails, trust } = await new Workspace().evaluate(inputs);
  const { entries } = queueOf(report, [...allDetails.values()], trust.roots);
  expect(entries).toMatchObject([{ outcome, causes: [cause] }]);
});
