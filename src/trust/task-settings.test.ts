import { expect, test } from "vitest";
import { nodeOf, ownFile } from "../../fixtures/task-evidence/harness.ts";
import { InputError } from "../base/input-error.ts";
import { isTaskTrustSettings, trustFileOfTaskSettings } from "./task-settings.ts";
import { readTrustFile } from "./trust-file.ts";

test("each list gives keys of one role, for the name that they are listed under", () => {
  const file = trustFileOfTaskSettings(nodeOf(ownFile("generated/trust-log-key.json")));
  expect(file.keys.map((key) => [key.role, key.for.slice(0, 12), key.jwk.crv])).toEqual([
    ["task-producer", "config-agent", "Ed25519"],
    ["task-log", "6d9e7f0d7e3d", "Ed25519"],
    ["task-log", "822d91ffaae6", "Ed25519"],
    ["registration-service", "https://ts-p", "P-256"],
    ["registration-service", "https://ts.e", "Ed25519"],
  ]);
  expect(readTrustFile(nodeOf(file))).toEqual(file);
});

test("settings are told from evidence that merely carries some", () => {
  const documents = [
    { authorizedSigners: {} },
    { tsPubkeysB64: null },
    { trustConfig: { authorizedSigners: {} } },
    { keys: [] },
    [],
  ];
  expect(documents.map((document) => isTaskTrustSettings(nodeOf(document)))).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
});

test.each([
  [[], "the document"],
  [{ authorizedSigners: [] }, "/authorizedSigners should"],
  [{ authorizedSigners: { a: "k" } }, "/authorizedSigners/a should"],
  [{ authorizedSigners: { a: ["AB".repeat(32)] } }, "/authorizedSigners/a/0"],
  [{ logKeys: { l: [7] } }, "/logKeys/l/0"],
  [{ logKeys: { l: [] } }, "/logKeys/l should list"],
  [{ tsPubkeysB64: { "https://x": "/w==" } }, "/tsPubkeysB64/https:~1~1x"],
  [{ tsPubkeysB64: { x: "?" } }, "/tsPubkeysB64/x"],
])("%j is refused at %s", (settings, place) => {
  const read = () => trustFileOfTaskSettings(nodeOf(settings));
  expect(read).toThrow(InputError);
  expect(read).toThrow(place);
});
