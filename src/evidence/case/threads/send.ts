// Has other threads verify the cases of a long queue. They run `verifyAlone` as this thread would, so this folder only
// carries its arguments there and its answer back.

import type { InThreads } from "../../../base/threads.ts";
import type { Bundle } from "../../../core/format/bundle.ts";
import type { InputRecord } from "../../../core/public-types.ts";
import type { CaseTrust, DocumentFiles } from "../../../core/trust.ts";
import { OFFICE } from "../../../report/audience.ts";
import { fileTextOf } from "../../../trust/saved.ts";
import type { EvidenceItem, Run } from "../../kind.ts";
import { SharedValues } from "../across-cases.ts";
import type { Circumstances, VerifiedAlone } from "../alone.ts";
import { readingAgain } from "../lean.ts";
import { bundleReader, type CaseContent } from "../recognize.ts";
import type { VerifiedCase } from "../result.ts";
import { noted, partsOf, withOriginals } from "./identities.ts";
import type { Answer, LookUps, Setup, Task } from "./program.ts";

/** Each thread holds one case whole, and the tasks that wait hold their files. */
const LARGEST_FILE = 2 << 20;

export interface WaitingCase extends Circumstances {
  item: EvidenceItem<CaseContent>;
  trust: CaseTrust & { files: DocumentFiles };
}

/** For each case that a thread has: what its verdict may name by number. */
type KnownTo = Map<WaitingCase, object[]>;

/** Each case in order, with no answer if this thread must verify it itself. */
export async function* verifiedInThreads(
  cases: readonly WaitingCase[],
  { extent: { threads }, trust, custody }: Run,
): AsyncGenerator<[WaitingCase, VerifiedAlone | undefined]> {
  // Every case searches the reference tables and the parties' logs, which can be as large as the queue.
  const isPossible = threads && trust.references.size === 0 && !custody?.logs.length;
  const sent = new Set(isPossible ? cases.filter(isSent) : []);
  const known: KnownTo = new Map();
  const answers = sent.size > 0 ? threads?.(setupOf(trust, custody), tasksFor(sent, known)) : undefined;
  try {
    for (const one of cases) {
      const answer = sent.has(one) ? ((await answers?.next())?.value as Answer | undefined) : undefined;
      yield [one, answer && received(answer, one, known.get(one) as object[])];
      known.delete(one);
    }
  } finally {
    await answers?.return(undefined);
  }
}

function isSent({ item: { content, record } }: WaitingCase): boolean {
  return content.type === "released" && record.bytes <= LARGEST_FILE;
}

function setupOf({ profiles, rulebooks }: Run["trust"], custody: Run["custody"]): Setup {
  return {
    profiles: profiles.available.map(fileTextOf),
    chosen: profiles.chosen?.digest,
    preferred: profiles.preferred?.digest,
    rulebooks: rulebooks.map(fileTextOf),
    custody: custody && { ...custody, confirmations: new Map() },
  };
}

function* tasksFor(cases: Iterable<WaitingCase>, knownTo: KnownTo): Parameters<InThreads>[1] {
  for (const one of cases) {
    const { item, trust, rootProblems, hasOthers } = one;
    const known = partsOf(trust.rulebooks);
    knownTo.set(one, known);
    const { content, record } = item;
    const { given, caseId, files, custody } = trust;
    // A copy, because a file's bytes may be a small part of the buffer that would be sent.
    const bytes = (content as CaseContent & { type: "released" }).file.bytes().slice();
    const task: Task = { record, bytes, given, caseId, rootProblems, hasOthers };
    const lookUps: LookUps = {
      withDigest: (sha256) => noted([files.withDigest(sha256) ?? []].flat(), known),
      namesakesOf: (document) => noted(files.namesakesOf(document), known),
      isOwn: (knownAs) => files.isOwn(known[knownAs] as InputRecord),
      confirmationsOf: (id) => custody?.confirmations.get(id),
    };
    yield { task, lookUps };
  }
}

function received(
  { verified, privateValues, ...rest }: Answer,
  { item, trust, hasOthers }: WaitingCase,
  known: readonly object[],
): VerifiedAlone {
  Object.assign(verified, withOriginals(verified, known));
  verified.checks = verified.checks.map(sharedIfClean);
  verified.result.checks = verified.result.checks.map(sharedIfClean);
  const rules = {
    profile: trust.profiles.available.find(({ digest }) => digest === verified.result.profile?.sha256),
    rulebooks: (trust.rulebooks ?? []).filter(({ digest }) => rest.knownTypes.has(digest)),
  } as VerifiedCase["rules"];
  const plain = { ...verified, rules, audience: OFFICE, shared: new SharedValues(hasOthers) };
  return {
    ...rest,
    verified: readingAgain(plain, privateValues, bundleReader(item.content) as () => Bundle, trust),
  };
}

const MOST_SHARED_CHECKS = 2000;
const cleanChecks = new Map<string, unknown>();

/** The checks that found nothing are a third of an answer, and the same in most, so one copy is kept. */
function sharedIfClean<C extends { findings: readonly unknown[] }>(check: C): C {
  if (check.findings.length > 0) return check;
  const text = JSON.stringify(check);
  if (cleanChecks.size < MOST_SHARED_CHECKS && !cleanChecks.has(text)) cleanChecks.set(text, check);
  return (cleanChecks.get(text) as C | undefined) ?? check;
}
