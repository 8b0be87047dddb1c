import { messageOf } from "../../base/input-error.ts";
import { Runner, type RunOptions } from "../../base/job.ts";
import { toUtf8, truncate } from "../../base/text.ts";
import { canHashInWebAssembly, sha256Hex, sha256OfEach, sha256OfFile } from "../../crypto/sha256.ts";
import { VECTOR_GROUPS, type Vector } from "./vectors.ts";

export interface SelfTest {
  groups: { title: string; total: number; failures: string[] }[];
  /** How the engine runs in this browser. Either way it gives the same results. */
  hasWorker: boolean;
  hasFastHashing: boolean;
}

/** From FIPS 180-4's examples. */
const ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
const MILLION_AS = "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0";

/** The list is long enough to take several batches, which no other vector does. */
function hashing(): Vector[] {
  const messages = Array.from({ length: 3000 }, (_, index) => toUtf8(String(index).repeat(index % 70)));
  const wrongIn = (digests: string[]): number =>
    messages.filter((message, at) => digests[at] !== sha256Hex(message)).length;
  return [
    { name: "one message", expected: ABC, found: async (): Promise<string> => sha256Hex("abc") },
    {
      name: "a whole file",
      expected: MILLION_AS,
      found: (): Promise<string> => sha256OfFile(toUtf8("a".repeat(1e6))),
    },
    {
      name: "a long list",
      expected: 0,
      found: (): Promise<number> =>
        new Runner().run(sha256OfEach("", messages, (message) => message)).then(wrongIn),
    },
  ];
}

export async function failureOf({ name, expected, found }: Vector): Promise<string | undefined> {
  const [wanted, got] = [expected, await found().catch(messageOf)].map(
    (answer) => JSON.stringify(answer) ?? "nothing",
  );
  return got === wanted ? undefined : truncate(`${name}: expected ${wanted}, and got ${got}`, 400);
}

export async function runSelfTest(options: RunOptions): Promise<SelfTest> {
  const runner = new Runner(options);
  const hasFastHashing = canHashInWebAssembly();
  const all = Object.entries({ "SHA-256": hashing, ...VECTOR_GROUPS });
  const groups: SelfTest["groups"] = [];
  for (const [title, vectorsOf] of all) {
    const vectors = vectorsOf();
    const failures: string[] = [];
    for (const vector of vectors) {
      await runner.pause({ stage: title, done: groups.length, total: all.length });
      const failure = await failureOf(vector);
      if (failure) failures.push(failure);
    }
    groups.push({ title, total: vectors.length, failures });
  }
  return { groups, hasWorker: typeof document === "undefined", hasFastHashing };
}
