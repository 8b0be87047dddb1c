import { expect, test } from "vitest";
import { formOf, settingsOf } from "./audit-form.ts";

test("the form gives back the settings that it was made from", () => {
  const settings = {
    approved_agents: ["https://a.example/a2a?v=1", { agent: "Lab", skills: ["run", "report"] }],
    allowed_webhook_hosts: ["*.clinic.example", "https://hooks.example/in?to=us"],
    caller_groups: [{ name: "Clinic", members: ["a", "b"] }],
    revocations: [{ caller: "a", at: "2026-04-17T09:30:00Z" }],
  };
  expect(settingsOf(formOf(settings))).toMatchObject(settings);
});

test.each([
  [{ hosts: "Clinic = hooks.example" }, "not a host"],
  [{ revocations: "a = 2026-04-17T09:30:00Z, 2026-04-01T09:30:00Z" }, "not a time"],
  [{ revocations: "a =" }, "and then a time"],
])("no part of %j is dropped in silence", (fields, refusal) => {
  expect(() => settingsOf({ ...formOf({}), ...fields })).toThrow(refusal);
});
