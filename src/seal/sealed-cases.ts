// The sealed cases that a party is asked to confirm. They are read without a root, and are not judged.

import { isDefined } from "../base/collections.ts";
import { InputError } from "../base/input-error.ts";
import type { Job, Runner } from "../base/job.ts";
import { quote } from "../base/text.ts";
import { edgeHashesHold } from "../core/checks/hashes.ts";
import type { Bundle } from "../core/format/bundle.ts";
import { type CaseEvent, type CaseModel, hashHolds, modelOf, soleExchange } from "../core/format/model.ts";
import { DEFAULT_PROFILE } from "../core/rules/profile/built-in.ts";
import type { FieldNames } from "../core/rules/profile/profile.ts";
import { caseKind, joinCaseFiles } from "../evidence/case/index.ts";
import type { Diagnostics } from "../report/diagnostics.ts";
import { itemsOf } from "../verify/admit-evidence.ts";
import { excusedBy } from "../verify/documents-used.ts";
import type { VerificationInputs } from "../verify/inputs.ts";
import { Workspace } from "../verify/workspace.ts";
import { filesNamedIn } from "./documents.ts";
import { isSealed, partsIn } from "./inputs.ts";

export interface SealedCases {
  /** One for each root. */
  intact: CaseModel[];
  /** Of every sealed bundle, intact or not. */
  caseIds: Set<string | undefined>;
  names: FieldNames;
  warnings: string[];
}

/** A bundle that cannot be read, or whose hashes do not hold, is an error in `diagnostics`, and stops no other. */
export async function sealedCasesIn(
  inputs: VerificationInputs,
  runner: Runner,
  diagnostics: Diagnostics,
): Promise<SealedCases> {
  const { evidence, trust } = await new Workspace().admit(inputs, runner, diagnostics);
  const parts = partsIn(evidence);
  diagnostics.withdraw(excusedBy(filesNamedIn(parts, evidence.files), evidence).problems);
  const { names } = trust.profiles.chosen ?? DEFAULT_PROFILE;
  const unreadable = evidence.deliveries.flat().flatMap((opened) => opened.unreadable);
  const { items } = joinCaseFiles(itemsOf(caseKind, evidence), { trust, diagnostics, unreadable });
  const bundles = items.flatMap(({ content }) => (content.type === "bundle" ? content.bundle : []));
  const sealed = bundles.filter(isSealed);
  if (sealed.length === 0) {
    diagnostics.throwFirstError();
    throw new InputError("There is no sealed bundle to confirm.", inputs.evidence[0]?.name);
  }
  const models: (CaseModel | undefined)[] = [];
  for (const [done, bundle] of sealed.entries()) {
    const reading = diagnostics.attempt(
      bundle.inputs[0],
      intactModelOf(bundle, names, "Nothing was signed for this bundle"),
    );
    models.push(await runner.run(reading, { stage: "Reading cases", done, total: sealed.length }));
  }
  return {
    intact: [...new Map(models.filter(isDefined).map((model) => [model.tree.root, model])).values()],
    caseIds: new Set(parts.filter(isSealed).map((one) => one.majorityCaseId)),
    names,
    warnings: bundles.flatMap((one) =>
      isSealed(one) ? [] : `${one.inputs[0]} is not sealed, and was passed over.`,
    ),
  };
}

/** A signature over a root, or an edition that extends it, must stand for exactly what is in the bundle. */
export function* intactModelOf(bundle: Bundle, names: FieldNames, refusal: string): Job<CaseModel> {
  const refuse = (cause: string): never => {
    throw new InputError(`${refusal}, because ${cause}.`, bundle.inputs[0]);
  };
  const [first] = bundle.events;
  const lacking = [names.event_id, names.event_type, names.sequence].find((name) => !first?.node.get(name));
  if (lacking)
    refuse(`its first event has no ${quote(lacking)}. If its profile renames fields, give that profile`);
  const model = yield* modelOf(bundle, names);
  for (const event of model.events) {
    const part = !hashHolds(event)
      ? "content"
      : !edgeHashesHold(event)
        ? "links"
        : !envelopeHolds(event) && "exchange";
    if (part) refuse(`the hash recorded for the ${part} of the event ${quote(event.id)} does not hold`);
  }
  if (bundle.document?.get("case_merkle_root")?.is(model.tree.root) === false)
    refuse("its events do not give the root that it states");
  if (model.editions.at(-1)?.isStray) refuse("it does not hold the edition that its added events name");
  return model;
}

function envelopeHolds(event: CaseEvent): boolean {
  const exchange = soleExchange(event);
  return ["envelope_commitment", "a2a_envelope_hash"]
    .flatMap((name) => event.node.get(name) ?? [])
    .every((recorded) => exchange !== undefined && recorded.is(exchange.hash));
}
