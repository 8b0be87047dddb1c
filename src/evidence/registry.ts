// The kinds of evidence. They are verified, and their results are reported, in this order.
import { isDefined } from "../base/collections.ts";
import type { Layout } from "../intake/files.ts";
import { caseKind } from "./case/index.ts";
import type { EvidenceKind } from "./kind.ts";
import { receiptsKind } from "./receipts/index.ts";
import { taskKind } from "./task/index.ts";
import { trafficKind } from "./traffic/index.ts";

export const KINDS: readonly EvidenceKind[] = [caseKind, trafficKind, receiptsKind, taskKind];

export const LAYOUT: Layout = (names) => {
  const finders = KINDS.flatMap(({ layout }) => layout?.(names) ?? []);
  return (name) => finders.map((placeOf) => placeOf(name)).find(isDefined);
};
