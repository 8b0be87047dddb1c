import { expect, test } from "vitest";
import { fixture, jsonFile, textOf } from "../../../fixtures/cases.ts";
import { partyKey } from "../../../fixtures/parties.ts";
import { parseJson } from "../../json/read.ts";
import { keyIn } from "../../seal/key-file.ts";
import { signConfirmation, unsigned, withSignature } from "../../trust/signing.ts";
import { readTrustFile } from "../../trust/trust-file.ts";
import { sourceOf } from "../../verify/request.ts";
import { isConfirmation, readConfirmation, signerOfConfirmation } from "./confirmation.ts";
import { trustedKey } from "./keys.ts";
import { isSignedManifest, MANIFEST_TYP } from "./signed-manifest.ts";

const document = (name) => parseJson(fixture(name).bytes);
const asDocument = (value) => parseJson(jsonFile("", value).bytes);
const trusting = (...entries) => ({ keys: entries.map((entry) => trustedKey(entry, "")), asOf: undefined });
const PARTIES = trusting(...readTrustFile(document("custody/parties.json")).keys);
const { confirmation: OWN } = readConfirmation(document("custody/sound/own.json"));

test("a confirmation and a signed manifest are told apart by what they sign", () => {
  const files = ["custody/sound/own.json", "formats/signed-manifest-1.json", "custody/sound/manifest.json"];
  expect(files.map((name) => [isConfirmation(document(name)), isSignedManifest(document(name))])).toEqual([
    [true, false],
    [false, true],
    [false, false],
  ]);
});

test.each([
  ["own", expect.objectContaining({ for: "Example Lab" })],
  ["omitted", expect.objectContaining({ for: "Example Lab" })],
  ["wrong-key", expect.stringContaining("it speaks for “Example Lab”, and was signed with the key of")],
  ["edited", expect.stringContaining("does not verify")],
])("the signer of %s.json", async (name, signer) => {
  const signed = readConfirmation(document(`custody/sound/${name}.json`));
  expect(await signerOfConfirmation(signed, PARTIES)).toEqual(signer);
});

test("what is signed is read back, and counts only under a party's key and as a confirmation", async () => {
  const file = partyKey("Example Lab");
  const key = await keyIn(sourceOf(file));
  const stated = { ...OWN, later: [{ eventId: "é", eventType: "t" }] };
  const signed = readConfirmation(asDocument(await signConfirmation(stated, key)));
  expect(signed.confirmation).toEqual(stated);
  const alias = { ...file.entry, for: "Lab Inc" };
  expect(await signerOfConfirmation(signed, trusting(alias, file.entry))).toMatchObject(file.entry);
  expect(await signerOfConfirmation(signed, trusting({ ...file.entry, role: "preserver" }))).toContain(
    "trusted only as preserver",
  );
  const jws = await withSignature({ ...signed.jws, signatures: [] }, key, MANIFEST_TYP, "party");
  expect(await signerOfConfirmation({ ...signed, jws }, trusting(file.entry))).toContain("not of the type");
});

test.each([
  [{ disputed: [] }, "/disputed is not a member of this format"],
  [{ disowned: undefined }, "/disowned is missing"],
  [{ disowned: ["A".repeat(64)] }, "/disowned/0 should be 64 lower-case hex digits"],
  [{ omitted: [{ event_id: "e" }] }, "/omitted/0/event_type is missing"],
  [{ format: "caseverify-confirmation/2" }, "A newer version"],
])("a payload with %j is refused", (change, message) => {
  const { payload } = JSON.parse(textOf(fixture("custody/sound/own.json")));
  const content = { ...JSON.parse(Buffer.from(payload, "base64url").toString()), ...change };
  expect(() => readConfirmation(asDocument(unsigned(JSON.stringify(content))))).toThrow(message);
});

test("a trust file is version 2 exactly when it holds a party's key, which must name its party", () => {
  const read = (version, key) =>
    readTrustFile(asDocument({ format: `caseverify-trust/${version}`, keys: [key] }));
  const { entry } = partyKey("Lab");
  expect(read(1, { ...entry, every_case: true })).toMatchObject({
    format: "caseverify-trust/2",
    keys: [{ every_case: true }],
  });
  expect(read(2, { ...entry, role: "witness" }).format).toBe("caseverify-trust/1");
  expect(() => read(2, { ...entry, for: " " })).toThrow("/keys/0 has the role party");
  expect(() => read(3, entry)).toThrow("A newer version");
});
