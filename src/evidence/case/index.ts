// Case bundles, and disclosures of parts of them.

import type { Progress } from "../../base/job.ts";
import type { Claimant } from "../../trust/pairing.ts";
import type { Container, EvidenceItem, EvidenceKind, Found, Run } from "../kind.ts";
import { caseDetails } from "./details.ts";
import type { Bundle } from "./read/bundle.ts";
import { type CaseContent, recognizeCase } from "./recognize.ts";
import { type CaseTrust, verifyCase, verifyDisclosure } from "./result.ts";
import { joinSecondFiles } from "./second-files.ts";
import { disclosureDetails } from "./views/disclosure.ts";

export const caseKind: EvidenceKind<CaseContent> = {
  id: "case",
  recognize: recognizeCase,
  join: joinSecondFiles,
  claimOf,
  containerOf: ({ id, content }) => (content.type === "bundle" ? containerOf(id, content.bundle) : undefined),
  verify,
};

function claimOf(content: CaseContent): Omit<Claimant, "id"> {
  if (content.type === "disclosure") {
    const { inputs, majorityCaseId, statedRoot } = content.disclosure;
    return { kind: "disclosure", inputs, caseId: majorityCaseId, statedRoot };
  }
  const { inputs, majorityCaseId, document, events } = content.bundle;
  const stated = document?.get("case_merkle_root") ?? events[0]?.node.get("case_merkle_root");
  return { kind: "bundle", inputs, caseId: majorityCaseId, statedRoot: stated?.string };
}

function containerOf(itemId: string, { inputs, exchanges, receipts }: Bundle): Container {
  return { itemId, inputs, exchanges, receipts };
}

async function verify(items: readonly EvidenceItem<CaseContent>[], run: Run): Promise<Found[]> {
  const [cases, disclosures]: [Found[], Found[]] = [[], []];
  for (const [done, { id, content }] of items.entries()) {
    if (content.type === "disclosure") {
      const details = disclosureDetails(verifyDisclosure(id, content.disclosure, rootOf(id, run)));
      disclosures.push({ details, trustUsed: [] });
    } else if (!run.trust.profileUnavailable) {
      const overall = items.length > 2 ? { stage: "Verifying cases", done, total: items.length } : undefined;
      cases.push(...(await verifyBundle(id, content.bundle, run, overall)));
    }
  }
  return [...cases, ...disclosures];
}

function rootOf(id: string, run: Run): Pick<CaseTrust, "given" | "caseId" | "shortfalls"> {
  const { judgedBy, targetCase } = run.pairOf(id);
  return { given: judgedBy.given, caseId: targetCase, shortfalls: judgedBy.problems };
}

/** Nothing is found for a bundle that cannot be judged: that is an input error. */
async function verifyBundle(
  id: string,
  bundle: Bundle,
  run: Run,
  overall: Progress | undefined,
): Promise<Found[]> {
  const { verdicts, trustUsed } = await run.verifyEmbedded(containerOf(id, bundle));
  const trust = { ...rootOf(id, run), attached: new Map(verdicts), profiles: run.trust.profiles };
  const verified = await run.runner.run(
    run.diagnostics.attempt(bundle.inputs[0], verifyCase(id, bundle, trust)),
    overall,
  );
  if (!verified) return [];
  if (!verified.result.anchored && trust.shortfalls?.length)
    verified.result.root_problems = [...trust.shortfalls];
  return [{ details: caseDetails(verified), trustUsed: ["chosen-profile", ...trustUsed] }];
}
