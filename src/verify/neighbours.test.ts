import { readdirSync } from "node:fs";
import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { renamed, zipFile } from "../../fixtures/archives.ts";
import {
  bundleFile,
  fixture,
  fixturePath,
  jsonFile,
  longDraft,
  manifestFile,
  textFile,
  textOf,
} from "../../fixtures/cases.ts";
import { filesAt } from "../../fixtures/folders.ts";
import { sealed } from "../../fixtures/judge.ts";
import { cardTrustFile, HMAC_KEY, PINNED_SIGNER, sddFiles } from "../../fixtures/receipts.ts";
import { queueCsv } from "../export/queue-csv.ts";
import { annexSection } from "../export/sections/annex.ts";
import { resultSection } from "../export/sections/result.ts";
import { NO_REVIEWER } from "../review/reviewer.ts";
import { inputsFor, sourceOf } from "./request.ts";
import { Workspace } from "./workspace.ts";

const namesIn = (folder, pattern) => readdirSync(fixturePath(folder)).filter((name) => pattern.test(name));
const alone = (folder, pattern) =>
  namesIn(folder, pattern).map((name) => ({ files: [renamed("bundle.json", fixture(`${folder}/${name}`))] }));
const caseOf = (bundle, manifest) => ({ files: [renamed("bundle.json", bundle)], roots: [manifest] });

/** Cases in two files each, whose events all have the same ids. */
const inTwoFiles = await Promise.all(
  ["first", "second"].map(async (id) => {
    const draft = JSON.parse(textOf(longDraft(0, "chain", id)));
    for (const exchange of draft.a2a_exchanges) exchange.agent += id;
    for (const event of draft.events) delete event.payload_sha256;
    const { bundle, manifest } = await sealed(jsonFile("draft.json", draft));
    const { a2a_exchanges, ...events } = JSON.parse(textOf(bundle));
    const files = [jsonFile("bundle.json", events), jsonFile("exchanges.json", { a2a_exchanges })];
    return { files, roots: [manifest] };
  }),
);

const disputes = (domain) =>
  namesIn(`disputes/${domain}`, /^[^.]+$/).map((name) => ({
    files: filesAt(`disputes/${domain}/${name}`, "delivery"),
    roots: [fixture(`disputes/${domain}/${name}/manifest.json`)],
  }));
const field = (name) => fixture(`field/deliveries/${name}`);
const cutOff = ({ bytes }) => ({ files: [{ name: "bundle.json", bytes: bytes.subarray(0, 3000) }] });
const vectorNames = ["paper", "more"].flatMap((folder) =>
  namesIn(`case/${folder}`, /\.bundle\.json$/).map((name) => `${folder}/${name.split(".")[0]}`),
);

/** Pieces of one family may be about the same case or task, so a mix takes at most one of each. */
const FAMILIES = [
  vectorNames.map((name) => caseOf(bundleFile(name), manifestFile(name))),
  disputes("lab"),
  disputes("purchase"),
  [inTwoFiles[0]],
  [inTwoFiles[1]],
  [
    caseOf(
      field("stand-in/q/case-B.json"),
      textFile("roots.csv", textOf(field("stand-in/roots.csv")).replace(/case-A.*\n/, "")),
    ),
  ],
  alone("a2a", /\.har$/),
  alone("a2a/cards", /^(?!expected|keys).*\.json$/),
  alone("message-receipts/cards", /\.json$/),
  alone("task-evidence/generated", /^(?!trust|canonical).*\.json$/),
  namesIn("message-receipts/cases", /^(?!slug-collision)/).map((name) => ({ files: sddFiles(name) })),
  [{ files: sddFiles("slug-collision") }],
  [cutOff(field("lone-root/A.json")), cutOff(fixture("a2a/v1-rest.har"))],
  [
    { files: [field("letters/a/cover.txt")] },
    { files: [field("stray-exchanges/in/batch-1/exchanges.json")] },
  ],
];

const STANDING_TRUST = [
  fixture("a2a/flow-keys.jwks.json"),
  fixture("a2a/cards/keys.jwks.json"),
  fixture("task-evidence/generated/trust.json"),
  fixture("disputes/lab/profile.json"),
  fixture("disputes/purchase/profile.json"),
  ...namesIn("case/profiles", /\.json$/).map((name) => fixture(`case/profiles/${name}`)),
  cardTrustFile(),
  PINNED_SIGNER,
];

/** A card and a thread that share a key are related, and each lists the other. */
const withoutLinks = (details) => ({
  ...details,
  detailViews: () => details.detailViews?.().filter(({ id }) => id !== "parties" && id !== "threads") ?? [],
});

/** What is filed of each result: the result itself, its row of the CSV, and its part of the HTML report. */
async function filed(pieces, issuer) {
  const desk = inputsFor([], {
    files: [...STANDING_TRUST, ...pieces.flatMap(({ roots = [] }) => roots)].map(sourceOf),
    hmacKeys: [".sdd", "d.zip"].map((folder) => ({ key: sourceOf(HMAC_KEY), folder })),
    expectedCardIssuer: issuer,
    expectedAuthority: issuer,
  });
  const evidence = pieces.flatMap(({ files, batch }, piece) =>
    files.map((file, index) => ({ ...sourceOf(file), id: `${piece}.${index}`, batch })),
  );
  const { report, allDetails } = await new Workspace().evaluate({ ...desk, evidence });
  const all = [...allDetails.values()];
  const rows = Papa.parse(queueCsv(report, all, NO_REVIEWER), { header: true }).data;
  const queued = all.filter(({ result }) => !result.advisory);
  return Object.fromEntries(
    all.map((details) => [
      details.result.id,
      {
        result: details.result,
        row: rows[queued.indexOf(details)],
        html: resultSection(withoutLinks(details), { reviewer: NO_REVIEWER }).text,
        annex: annexSection(withoutLinks(details), {}).text,
      },
    ]),
  );
}

const piece = (family, index) =>
  fc
    .record({ chosen: fc.constantFrom(...family), zipped: fc.boolean(), apart: fc.boolean() })
    .map(({ chosen, zipped, apart }) => ({
      ...chosen,
      files: zipped ? [zipFile("d.zip", chosen.files, { mtime: "2000-01-01" })] : chosen.files,
      // No disk holds two folders with one path, so those come in separate drops.
      batch: apart || chosen.files[0].name.startsWith(".sdd") ? index + 1 : 0,
      [fc.toStringMethod]: () =>
        `family ${index}, piece ${family.indexOf(chosen)}, zipped ${zipped}, apart ${apart}`,
    }));

const mixes = fc
  .shuffledSubarray([...FAMILIES.keys()], { minLength: 2, maxLength: 7 })
  .chain((indexes) => fc.tuple(...indexes.map((index) => piece(FAMILIES[index], index))));

test("an unrelated neighbour changes no result, CSV row or section of the report", async () => {
  const decisions = new Set();
  await fc.assert(
    fc.asyncProperty(mixes, fc.constantFrom(undefined, "freight.example"), async (pieces, issuer) => {
      const separately = {};
      for (const one of pieces) Object.assign(separately, await filed([one], issuer));
      expect(await filed(pieces, issuer)).toEqual(separately);
      for (const { result } of Object.values(separately)) decisions.add(`${result.kind} ${result.decision}`);
    }),
    { numRuns: Number(process.env.RUNS ?? 40), endOnFailure: true },
  );
  expect([...decisions]).toEqual(
    expect.arrayContaining(["case SUPPORTED", "case REJECTED", "receipts REJECTED", "disclosure INCLUDED"]),
  );
});
