import { exportJWK, GeneralSign, generateKeyPair } from "jose";
import { expect, test } from "vitest";
import { zipFile } from "../../../fixtures/archives.ts";
import { bundleFile, jsonFile, manifestFile, textOf } from "../../../fixtures/cases.ts";
import { dispute } from "../../../fixtures/disputes.ts";
import { trustFile } from "../../../fixtures/traffic.ts";
import { verify } from "../../index.ts";
import { exitStatus } from "../../report/outcome.ts";
import { MANIFEST_TYP } from "./signed-manifest.ts";

const VALID = "more/valid-bound";

async function party(name, role, alg = "EdDSA") {
  const { privateKey, publicKey } = await generateKeyPair(alg);
  return {
    privateKey,
    header: { alg, typ: MANIFEST_TYP, kid: name, role },
    key: { name, role, jwk: { ...(await exportJWK(publicKey)), kid: name } },
  };
}

const [office, notary, archive, stranger] = await Promise.all([
  party("office", "preserver"),
  party("notary", "witness", "ES256"),
  party("archive", "witness"),
  party("stranger", "preserver"),
]);
const stating = (signer, header) => ({ ...signer, header: { ...signer.header, ...header } });

async function signed(signers, manifest = manifestFile(VALID)) {
  const signing = new GeneralSign(manifest.bytes);
  for (const { privateKey, header } of signers) signing.addSignature(privateKey).setProtectedHeader(header);
  return jsonFile(`${manifest.name}.jws`, await signing.sign());
}

async function judged(manifests, trust = {}, bundle = bundleFile(VALID), more = {}) {
  const files = [
    trustFile({ keys: [office, notary, archive].map(({ key }) => key), witness_threshold: 2, ...trust }),
  ];
  const report = await verify([zipFile("mail.zip", [bundle, ...manifests])], { files, ...more });
  return { ...report.results[0], status: exitStatus(report), report };
}

const everyone = await signed([office, notary, archive]);
const officeWith = (period) => ({ keys: [{ ...office.key, ...period }], witness_threshold: 0 });

test("a signed and witnessed manifest anchors the case that it arrives with, and exposes a forgery", async () => {
  expect(await judged([everyone])).toMatchObject({
    decision: "SUPPORTED",
    status: 0,
    given_root: { origin: "signed", source: expect.stringContaining("witnessed by “notary” and “archive”") },
  });
  expect((await judged([everyone], {}, bundleFile("more/resealed-forgery"))).reason_codes).toEqual([
    "CASE_ROOT_MISMATCH",
  ]);
  expect(
    (
      await judged([everyone], {
        ...officeWith({ not_after: "2020-01-01T00:00:00Z" }),
        as_of: "2019-01-01T00:00:00Z",
      })
    ).decision,
  ).toBe("SUPPORTED");
});

const swapped = JSON.parse(textOf(await signed([office, notary, archive], manifestFile("more/orphan"))));

test.each([
  [
    "forged",
    "“office” does not verify",
    await signed([stating(stranger, { kid: "office" }), notary, archive]),
  ],
  [
    "given another payload",
    "does not verify",
    jsonFile("m", { ...swapped, payload: JSON.parse(textOf(everyone)).payload }),
  ],
  ["signed by a stranger", "not in your trust file", await signed([stranger, notary, archive])],
  ["signed by witnesses alone", "no trusted preserver", await signed([notary, archive])],
  [
    "signed in the wrong role",
    "trusted only as witness",
    await signed([stating(notary, { role: "preserver" }), archive]),
  ],
  [
    "witnessed by its preserver",
    "trusted only as preserver",
    await signed([office, stating(office, { role: "witness" }), notary]),
  ],
  [
    "signed for another purpose",
    "not of the type",
    await signed([stating(office, { typ: "JOSE" }), notary, archive]),
  ],
  ["under the threshold", "1 of the 2 trusted witnesses", await signed([office, notary])],
  ["witnessed twice by one key", "counts once", await signed([office, notary, notary])],
  [
    "witnessed by one party's two keys",
    "counts once",
    everyone,
    { keys: [office.key, notary.key, { ...archive.key, name: "notary" }] },
  ],
  [
    "expired, whatever time it states",
    "expired at 2020",
    await signed([stating(office, { iat: 0 })]),
    { ...officeWith({ not_after: "2020-01-01T00:00:00Z" }), as_of: "2026-01-01T00:00:00Z" },
  ],
  [
    "not yet valid",
    "not valid before",
    everyone,
    { ...officeWith({ not_before: "2030-01-01T00:00:00Z" }), as_of: "2026-01-01T00:00:00Z" },
  ],
  [
    "limited in time, with no as_of",
    "no reference time",
    everyone,
    officeWith({ not_after: "2999-01-01T00:00:00Z" }),
  ],
])("a manifest that is %s anchors nothing, and says why", async (_, cause, manifest, trust = {}) => {
  expect(await judged([manifest], trust)).toMatchObject({
    decision: "UNANCHORED",
    status: 3,
    summary: expect.stringContaining(cause),
  });
});

test.each([
  ["both witnessed", [await signed([office, notary, archive], manifestFile("more/orphan"))], {}],
  ["one unwitnessed", [await signed([office], manifestFile("more/orphan"))], {}],
  ["one the reviewer's own", [], { root: "0".repeat(64) }],
])("two roots for one case conflict, and anchor nothing: %s", async (_, others, more) => {
  expect(await judged([everyone, ...others], {}, bundleFile(VALID), more)).toMatchObject({
    decision: "UNANCHORED",
    status: 2,
    report: { reconciliation: [{ kind: "conflicting-roots" }] },
  });
});

test("keys that come with the evidence, a key in two roles, and another case's manifest anchor nothing", async () => {
  const offered = await verify([
    bundleFile(VALID),
    await signed([stranger]),
    trustFile({ keys: [stranger.key] }),
  ]);
  expect(offered.results[0].decision).toBe("UNANCHORED");
  expect(
    await judged([everyone], {
      keys: [office.key, { ...office.key, role: "witness" }],
      witness_threshold: 0,
    }),
  ).toMatchObject({ decision: "UNANCHORED", status: 2 });
  const other = jsonFile("m", { ...JSON.parse(textOf(manifestFile(VALID))), case_id: "other" });
  expect((await judged([await signed([office, notary, archive], other)])).decision).toBe("UNANCHORED");
});

const ALL = [office, notary, archive];
const ownManifest = JSON.parse(textOf(manifestFile(VALID)));
const absent = (digit = "1") =>
  jsonFile(`absent-${digit}.json`, { ...ownManifest, case_id: "absent", case_merkle_root: digit.repeat(64) });
const [absentSigned, absentRival] = await Promise.all([signed(ALL, absent()), signed(ALL, absent("2"))]);

async function reconciled(given, arriving = [], more = {}) {
  const keys = trustFile({ keys: ALL.map(({ key }) => key) });
  const report = await verify([bundleFile(VALID), ...arriving], { files: [keys, ...given], ...more });
  return [
    report.results[0].decision,
    exitStatus(report),
    ...report.reconciliation.map(
      ({ kind, case_id }) => `${kind} ${case_id === "absent" ? case_id : "present"}`,
    ),
  ];
}

test.each([
  ["beside a signed one", [everyone, absentSigned]],
  ["beside a plain one", [manifestFile(VALID), absentSigned]],
  ["that anchors nothing", [everyone, await signed([stranger], absent())]],
  ["that is listed plainly too", [everyone, absentSigned, absent()]],
  ["that is plain, beside a signed one", [everyone, absent()]],
])("a manifest given as trust lists its case, which then lacks its bundle: one %s", async (_, given) => {
  expect(await reconciled(given)).toEqual(["SUPPORTED", 2, "no-bundle absent"]);
});

test("a bundle that no signed manifest of the reviewer's names is not listed", async () => {
  expect(await reconciled([absentSigned])).toEqual([
    "UNANCHORED",
    2,
    "not-listed present",
    "no-bundle absent",
  ]);
});

test.each([
  ["the manifest is the bundle's", [everyone], [], {}],
  ["it is listed plainly too", [everyone, manifestFile(VALID)], [], {}],
  ["its root is given bare too", [everyone], [], { root: ownManifest.case_merkle_root }],
  ["the other manifest came with the evidence", [everyone], [absentSigned], {}],
  ["the reviewer looks up one case", [everyone, absentSigned, absent()], [], { caseId: ownManifest.case_id }],
])("no bundle is lacking when %s", async (_, given, arriving, more) => {
  expect(await reconciled(given, arriving, more)).toEqual(["SUPPORTED", 0]);
});

test.each([
  ["both given as trust", [absentSigned, absentRival], []],
  ["both with the evidence", [], [absentSigned, absentRival]],
  ["one as evidence and one as trust", [absentSigned], [absentRival]],
  ["one the reviewer's own", [absent()], [absentRival]],
])("two roots conflict for a case without a bundle: %s", async (_, given, arriving) => {
  expect(await reconciled([everyone, ...given], arriving)).toEqual([
    "SUPPORTED",
    2,
    "conflicting-roots absent",
  ]);
});

test("a stranger's signature makes no conflict for a case without a bundle", async () => {
  const arriving = [absentSigned, await signed([stranger], absent("2"))];
  expect(await reconciled([everyone], arriving)).toEqual(["SUPPORTED", 0]);
});

const anotherBundle = dispute("purchase/clean");

test("a case that its signed manifest anchors needs no place on the list", async () => {
  const { files, manifest, profile } = anotherBundle;
  expect(await reconciled([manifest, profile], [everyone, ...files])).toEqual(["SUPPORTED", 0]);
});

test.each([
  ["plain", absent()],
  ["signed", absentSigned],
])("nor is it judged by another case's %s manifest, whose bundle is still lacking", async (_, other) => {
  expect(await reconciled([other], [everyone])).toEqual(["SUPPORTED", 2, "no-bundle absent"]);
});

test.each([
  ["a stranger signed its manifest", [absent()], await signed([stranger]), {}, ["REJECTED", 1]],
  ["the reviewer named another case", [absent()], everyone, { caseId: "absent" }, ["REJECTED", 1]],
  [
    "the reviewer's root names no case",
    [],
    everyone,
    { root: "1".repeat(64) },
    ["UNANCHORED", 2, "conflicting-roots present"],
  ],
])("a bundle does not escape the reviewer's root when %s", async (_, given, arriving, more, expected) => {
  expect(await reconciled(given, [arriving], more)).toEqual(expected);
});
