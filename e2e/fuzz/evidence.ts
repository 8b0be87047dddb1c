// Whole inputs through the whole engine. Whatever still passes says the same as the original where that is committed to.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { zipFile } from "../../fixtures/archives.ts";
import { bundleFile, fixture, manifestFile, textFile, textOf } from "../../fixtures/cases.ts";
import { cardTrustFile, HMAC_KEY, PINNED_SIGNER, receiptFixture, sddFiles } from "../../fixtures/receipts.ts";
import { endingOf, evaluated } from "./evaluate.ts";
import { mutated, pick } from "./mutate.ts";

function limitedTo(model, value) {
  if (typeof model !== "object" || typeof value !== "object" || !model || !value) return value;
  if (Array.isArray(value)) return value.map((item, index) => limitedTo(model[index], item));
  return Object.fromEntries(Object.keys(model).map((name) => [name, limitedTo(model[name], value[name])]));
}

/** Damages one file of a scenario. `committed` gives what must be unchanged in it for the scenario to pass. */
function target(share, scenarios, committed = undefined) {
  return {
    share,
    batch: 100,
    make(random) {
      const { files, evidence, trust } = pick(random, scenarios);
      const original = pick(random, files ?? evidence);
      const damaged = {
        name: original.name,
        bytes: mutated(original.bytes, random, /\.(json|jsonl|har|head)$/.test(original.name)),
      };
      const swapped = (all) => all.map((file) => (file === original ? damaged : file));
      return {
        evidence: swapped(evidence),
        trust: swapped(trust),
        withViews: random(8) === 0,
        original,
        damaged,
      };
    },
    async check(input) {
      const { report } = await evaluated(input);
      const passed = endingOf(report) === "passed" && report.results.length > 0;
      if (passed && committed) {
        const [now, before] = [input.damaged, input.original].map((file) => committed(file, report));
        // Bernstein's formats let members be added, which is sound only as long as the result says so.
        const saysAdded = report.results[0].notices.includes("unsigned_members");
        assert.deepEqual(saysAdded ? limitedTo(before, now) : now, before);
      }
      return endingOf(report);
    },
  };
}

const parsed = (file) => JSON.parse(textOf(file));
const without = (record, names) =>
  Object.fromEntries(Object.entries(record).filter(([name]) => !names.test(name)));
const ANNOTATIONS =
  /^(case_merkle_root|case_root_leaf_count|protection_profile|merkle_leaf_index|merkle_proof)$/;
const [bundle, manifest] = [bundleFile("more/valid-bound"), manifestFile("more/valid-bound")];

const ENVELOPE = Object.keys(parsed(bundle).a2a_exchanges[0]);

/** The format reads null as absent, and lets an exchange that no event owns through with a notice. */
function committedInCase(file, { results: [{ notices }] }) {
  const { events, a2a_exchanges } = parsed(file);
  const isOwned = (exchange) =>
    events.some(({ event_id }) => event_id === exchange.derived_evidence_event_id);
  return [
    events.map((event) => ({
      ...without(event, ANNOTATIONS),
      predecessor_edge_hashes: event.predecessor_edge_hashes ?? [],
    })),
    a2a_exchanges
      .filter((exchange) => isOwned(exchange) || !notices.includes("UNBOUND_EXCHANGE"))
      .map((exchange) => ENVELOPE.map((name) => exchange[name])),
  ];
}

/** A journal's clock is covered by nothing, and neither is white space. */
function committedInFolder(file) {
  const records = textOf(file).split(file.name.endsWith(".jsonl") ? "\n" : undefined);
  return records.filter((line) => line.trim()).map((line) => without(JSON.parse(line), /^(ts|elapsed_s)$/));
}

function committedInTask(file, { results: [{ checks }] }) {
  const { artifacts, history, id, status } = parsed(file).finalTask ?? parsed(file);
  const registered = checks.find((check) => check.id === "externalRegistration").status === "PASS";
  const sealed = artifacts.flatMap(({ parts }) => parts).find(({ data }) => data?.capsule).data;
  const texts = (holders) => holders.flatMap(({ parts }) => parts.flatMap(({ text }) => text ?? []));
  return [
    id,
    status.state,
    texts(history),
    texts(artifacts),
    sealed.taskEvidencePayload,
    sealed.capsule,
    registered && sealed.manifest,
  ];
}

const har = (name) => ({
  evidence: [fixture(`a2a/${name}.har`)],
  trust: [fixture("a2a/flow-keys.jwks.json")],
});
const frozen = (name) => fixture(`formats/${name}`);
const alone = (file) => ({ evidence: [file], trust: [manifest] });
const asTrust = (evidence, ...trust) => ({ files: trust, evidence, trust });
const taskFile = (name) => fixture(`task-evidence/generated/${name}.json`);
const { case_id, case_merkle_root } = parsed(manifest);
const streamLog = parsed(fixture("a2a/v1-stream-chunks.har")).log.entries.flatMap(({ request, response }) =>
  request.postData
    ? [
        request.postData.text,
        ...response.content.text
          .split("\n")
          .filter(Boolean)
          .map((line) => line.replace(/^data: /, "")),
      ]
    : [],
);

export const cases = target(25, [alone(bundle)], committedInCase);

export const intake = target(35, [
  alone(
    zipFile("stored.zip", [bundle, textFile("a.txt", "Dear reviewer")], { level: 0, mtime: "2026-01-01" }),
  ),
  alone(
    zipFile("small.zip", [textFile("a/b.json", '{"events":[]}'), textFile("c.gz", "")], {
      mtime: "2026-01-01",
    }),
  ),
  alone({ name: "bundle.gz", bytes: gzipSync(bundle.bytes) }),
  alone({ name: "bundle.txt", bytes: Buffer.from(`\ufeff${textOf(bundle)}`, "utf16le") }),
  alone(frozen("review-1.zip")),
  alone(frozen("disclosure-1.json")),
  alone(frozen("log-1.jsonl")),
  asTrust(
    [bundle],
    textFile("roots.csv", `Q1\n\n"Case No.";Merkle Root\r\n${case_id};sha256:${case_merkle_root}\r\n`),
  ),
  asTrust(
    [frozen("bundle-1.json")],
    ...["trust", "profile", "signed-manifest", "manifest"].map((name) => frozen(`${name}-1.json`)),
  ),
  asTrust([receiptFixture("cards/valid.json")], cardTrustFile(), PINNED_SIGNER, taskFile("trust")),
]);

export const traffic = target(22, [
  ...[
    "v1-stream-chunks",
    "v03-stream-chunks",
    "v1-stream-resubscribe",
    "v1-push-config",
    "v03-rest",
    "v1-auth-chain",
  ].map(har),
  { evidence: [textFile("log.jsonl", streamLog.join("\n"))], trust: [] },
  { evidence: [fixture("a2a/cards/two-signatures.json")], trust: [fixture("a2a/cards/keys.jwks.json")] },
]);

export const receipts = target(
  12,
  [{ evidence: sddFiles("normal"), trust: [PINNED_SIGNER, HMAC_KEY] }],
  committedInFolder,
);

export const capabilityCards = target(
  2,
  [{ evidence: [receiptFixture("cards/valid.json")], trust: [cardTrustFile()] }],
  (file) => parsed(file).card,
);

export const tasks = target(
  4,
  [{ evidence: [taskFile("ok-data-part")], trust: [taskFile("trust")] }],
  committedInTask,
);
