// The self-test's cases. Each runs a built-in vector and states the expected result.
import { fromUtf8, toUtf8 } from "../../base/text.ts";
import { digestOf } from "../../crypto/digest.ts";
import { jwkOfPem } from "../../crypto/pem.ts";
import { type InputFile, type Result, type Trust, verify } from "../../index.ts";
import { canonicalText } from "../../json/canonical.ts";
import { parseJson } from "../../json/read.ts";
import { builtInFile, builtInSdd } from "../samples/built-in.ts";

export interface Vector {
  name: string;
  expected: unknown;
  found: () => Promise<unknown>;
}

/** Reads a file of expected results. It is built into the page, so it needs no validation. */
// biome-ignore lint/suspicious/noExplicitAny: each file has a shape of its own, which the unit tests check
function expectationsAt(path: string): any {
  return JSON.parse(fromUtf8(builtInFile(path).bytes));
}

function verifying(
  name: string,
  expected: unknown,
  inputs: () => [InputFile[], Trust],
  answerIn: (result: Result) => unknown,
): Vector {
  const found = async (): Promise<unknown> => {
    const [result] = (await verify(...inputs())).results;
    return result ? answerIn(result) : "input error";
  };
  return { name, expected, found };
}

const codesIn = ({ reason_codes, notices }: Result): string[] => [...reason_codes, ...notices].sort();

function canonicalForms(): Vector[] {
  const all: { input: string; canonical: string; sha256: string }[] = expectationsAt("case/canonical.json");
  return all.map(({ input, canonical, sha256 }) => ({
    name: input,
    expected: [canonical, sha256],
    found: async (): Promise<string[]> => [canonicalText(parseJson(input)), digestOf(parseJson(input))],
  }));
}

function cases(): Vector[] {
  type Expected = Pick<Result, "decision" | "reason_codes" | "computed_root"> & { profile: string };
  const answerIn = ({ decision, reason_codes, computed_root }: Omit<Expected, "profile">): unknown => [
    decision,
    reason_codes,
    computed_root,
  ];
  return Object.entries<Expected>(expectationsAt("case/expected.json")).map(([name, expected]) =>
    verifying(
      name,
      answerIn(expected),
      () => [
        [builtInFile(`case/${name}.bundle.json`)],
        { files: [builtInFile(`case/${name}.manifest.json`)], profile: expected.profile },
      ],
      answerIn,
    ),
  );
}

/** The lab claims that the page carries as samples. */
const SAMPLE_CLAIMS = ["clean", "denied", "altered"] as const;

function disputes(): Vector[] {
  const all: Record<`lab/${(typeof SAMPLE_CLAIMS)[number]}`, Result> =
    expectationsAt("disputes/expected.json");
  const labFiles = (...paths: string[]): InputFile[] =>
    paths.map((path) => builtInFile(`disputes/lab/${path}`));
  const answerIn = ({ decision, reason_codes }: Result): unknown => [decision, reason_codes];
  return SAMPLE_CLAIMS.map((name) =>
    verifying(
      name,
      answerIn(all[`lab/${name}`]),
      () => [
        labFiles(`${name}/delivery/bundle.json`, `${name}/delivery/invoice.pdf`),
        { files: labFiles(`${name}/manifest.json`, "profile.json", "rulebook.json") },
      ],
      answerIn,
    ),
  );
}

function captures(): Vector[] {
  return Object.entries<{ observed: object; exposed: string[] }>(
    expectationsAt("a2a/expected.json").captures,
  ).map(([name, { observed, exposed }]) =>
    verifying(
      name,
      [Object.keys(observed), exposed],
      () => [[builtInFile(`a2a/${name}`)], { files: [builtInFile("a2a/flow-keys.jwks.json")] }],
      ({ checks }) =>
        ["FAIL", "INCONCLUSIVE"].map((wanted) =>
          checks.filter(({ status }) => status === wanted).map(({ id }) => id),
        ),
    ),
  );
}

function agentCards(): Vector[] {
  return Object.entries<{ verdict: string }>(expectationsAt("a2a/cards/expected.json")).map(
    ([name, { verdict }]) =>
      verifying(
        name,
        verdict,
        () => [[builtInFile(`a2a/cards/${name}`)], { files: [builtInFile("a2a/cards/keys.jwks.json")] }],
        ({ decision }) => decision,
      ),
  );
}

const receiptFile = (path: string): InputFile => builtInFile(`message-receipts/${path}`);

function threads(): Vector[] {
  const all: {
    name: string;
    dir: string;
    task_uuid: string;
    hmac_key: string;
    bodies: Record<string, string>;
    careful: { verdict: string; findings: string[] };
  }[] = expectationsAt("message-receipts/expected.json").threads;
  return all.map(({ name, dir, task_uuid, hmac_key, bodies, careful: { verdict, findings } }) =>
    verifying(
      name,
      [
        /^(pass|warn)$/.test(verdict) ? "VERIFIED" : "REJECTED",
        verdict === "not_found" ? [...findings, "no_receipts"].sort() : findings,
      ],
      () => [
        builtInSdd(`message-receipts/${dir}`),
        {
          thread: task_uuid,
          files: [receiptFile("keys/signer-public.txt")],
          hmacKeys: [{ key: receiptFile(hmac_key) }],
          bodies: Object.fromEntries(Object.entries(bodies).map(([seq, path]) => [seq, receiptFile(path)])),
        },
      ],
      (result) => [result.decision, codesIn(result)],
    ),
  );
}

function capabilityCards(): Vector[] {
  const { cards, card_trust: trust } = expectationsAt("message-receipts/expected.json");
  const all: {
    name: string;
    file: string;
    fingerprint: string;
    expected_issuer: string;
    now: number;
    careful: { result: string; notes: string[] };
  }[] = cards;
  const keys = trust.trusted.map(({ issuer, fingerprint }: Record<string, string>) => {
    const { card } = expectationsAt(
      `message-receipts/${all.find((one) => one.fingerprint === fingerprint)?.file}`,
    );
    return { role: "capability-issuer", for: issuer, jwk: jwkOfPem(card.public_key_pem) };
  });
  const bytes = toUtf8(
    JSON.stringify({ format: "caseverify-trust/1", keys, audit: { card_policy: trust.requirements } }),
  );
  return all.map(({ name, file, expected_issuer, now, careful: { result, notes } }) =>
    verifying(
      name,
      result === "malformed" ? "input error" : [result, notes],
      () => [
        [receiptFile(file)],
        {
          files: [{ name: "trust.json", bytes }],
          expectedCardIssuer: expected_issuer,
          asOf: new Date(now * 1000).toISOString(),
        },
      ],
      ({ decision, reason_codes, notices }) => [reason_codes.join() || decision?.toLowerCase(), notices],
    ),
  );
}

function taskEvidence(): Vector[] {
  const all: { name: string; input: string; trust: string | null; properties: object; findings: string[] }[] =
    expectationsAt("task-evidence/expected.json").cases;
  return all.map(({ name, input, trust, properties, findings }) =>
    verifying(
      name,
      [Object.values(properties), findings],
      () => [
        [builtInFile(`task-evidence/${input}`)],
        { files: trust ? [builtInFile(`task-evidence/${trust}`)] : [] },
      ],
      (result) => [result.checks.slice(0, 10).map(({ status }) => status), codesIn(result)],
    ),
  );
}

export const VECTOR_GROUPS: Record<string, () => Vector[]> = {
  "Canonical JSON": canonicalForms,
  "Case bundles": cases,
  "Claims under a rulebook": disputes,
  "Captured traffic": captures,
  "Agent Cards": agentCards,
  "Message receipts": threads,
  "Capability cards": capabilityCards,
  "Task Evidence": taskEvidence,
};
