import { count, formatNumber } from "../../../base/text.ts";
import { millisecondsOf } from "../../../base/time.ts";
import { STATUS_TONES, STATUS_WORDS, type Tone } from "../../../report/outcome.ts";
import type { DetailRow, DetailView } from "../../../views/detail-view.ts";
import { PROPERTY_CHECKS, type Property, type RuleCode } from "../catalogue.ts";
import { subjectOf } from "../explain/result.ts";
import { type LocatedJson, shown } from "../read/located-json.ts";
import { LEVELS } from "../read/names.ts";
import { LEVEL_NEEDS } from "../verify/delivery.ts";
import type { NodeKey } from "../verify/outcome.ts";
import { termOf } from "../verify/terms.ts";
import { PROPERTIES, passes, propertiesWith, type Verified } from "../verify/verify.ts";
import { pathGraph } from "./log-path.ts";
import { transcriptSteps } from "./transcript.ts";

const MOST_ROWS = 500;

const SHOWN_AT: Record<Property, NodeKey> = {
  contentBinding: "payload",
  producerSignature: "envelope",
  taskBinding: "task",
  localInclusion: "leaf",
  checkpointSignature: "checkpoint",
  externalRegistration: "stamp:0",
  continuity: "checkpoint",
  identityAuthorityBinding: "signer",
  captureCoverage: "payload",
  outcomeCorroboration: "capsule",
};

export function detailViewsOf(verified: Verified): DetailView[] {
  const views = [propertyTable, termsTable, transcript, logPath, citationTable];
  return views.flatMap((view) => view(verified) ?? []);
}

function transcript(verified: Verified): DetailView | undefined {
  const steps = transcriptSteps(verified);
  if (steps.length === 0) return undefined;
  return {
    id: "transcript",
    title: "Transcript",
    note: `Each Message and Artifact against its commitment in the record.${leftOut(steps.length)}`,
    kind: "timeline",
    parties: ["Client", "Agent"],
    steps: steps.slice(0, MOST_ROWS),
  };
}

function logPath(verified: Verified): DetailView | undefined {
  const [graph, note] = [pathGraph(verified), verified.properties.localInclusion.reason];
  return graph.nodes.length > 0
    ? { id: "log-path", title: "Log path", note, kind: "graph", graph }
    : undefined;
}

function leftOut(total: number): string {
  return total > MOST_ROWS ? ` The first ${MOST_ROWS} of ${formatNumber(total)} are shown.` : "";
}

function propertyTable({ properties }: Verified): DetailView {
  return {
    id: "properties",
    title: "Properties",
    note: "Each stands on its own. The extension defines no overall verdict.",
    kind: "table",
    columns: ["Property", "State", "Why"],
    rows: PROPERTIES.map((property) => {
      const { status, reason } = properties[property];
      return {
        key: SHOWN_AT[property],
        tone: STATUS_TONES[status],
        cells: [PROPERTY_CHECKS[property].title, STATUS_WORDS[status], reason],
      };
    }),
  };
}

/** The highest level that the properties bear out, whatever the status claims. */
function levelShown(verified: Verified): number {
  if (!passes(verified, "contentBinding", "identityAuthorityBinding")) return -1;
  return LEVEL_NEEDS.findLastIndex(
    ({ property }, level) =>
      passes(verified, property) && (level === 0 || passes(verified, "localInclusion")),
  );
}

function claimedDelay({ record }: Verified): string {
  const [sealed, logged] = [
    record?.payload?.located.text("sealTime"),
    record?.checkpoint?.located.text("timestamp"),
  ].map(millisecondsOf);
  const claim =
    sealed === undefined || logged === undefined
      ? ""
      : `; by the producer's own clock, ${Math.round(logged - sealed) / 1000} s from seal to checkpoint`;
  return `cannot be checked offline${claim}`;
}

function termsTable(verified: Verified): DetailView {
  const { terms, evidence, outcomes } = verified;
  const { asked, reference, status } = terms;
  const [accepted] = terms.acceptances;
  const term = (holder: LocatedJson | undefined, name: string): string =>
    holder ? shown(termOf(holder, name)) : "not seen";
  const row = (
    label: string,
    name: string,
    delivered: string,
    codes: RuleCode[],
    otherwise: Tone = "plain",
  ): DetailRow => {
    const isChanged =
      asked && accepted?.get(name) && asked.get(name) && term(asked, name) !== term(accepted, name);
    const isBroken = codes.some((code) => Array.isArray(outcomes[code]) && outcomes[code].length > 0);
    const acceptance = accepted && name === "requirement" ? "ACCEPTED" : term(accepted, name);
    return {
      key: "request",
      tone: isChanged || isBroken ? "bad" : otherwise,
      cells: [label, term(asked, name), acceptance, delivered],
    };
  };
  const level = levelShown(verified);
  const minimum = LEVELS.indexOf(term(asked, "minimumEvidence"));
  const reply = evidence.captured?.reply
    ? "a Message"
    : evidence.snapshots.length > 0
      ? "a Task"
      : "not seen";
  return {
    id: "terms",
    title: "Asked and delivered",
    note: "No signature covers the request, the acceptance or the status.",
    kind: "table",
    columns: ["Term", "Asked for", "Accepted", "Delivered"],
    rows: [
      row("Evidence", "requirement", evidence.bundles.length > 0 ? "a bundle" : "no bundle", [
        "evidence-missing",
        "no-acceptance",
        "requirement-changed",
        "not-activated",
      ]),
      row("Profile", "recordProfile", shown(evidence.bundles[0]?.get("recordProfile")), [
        "unknown-profile",
        "not-advertised",
      ]),
      row(
        "Level",
        "minimumEvidence",
        `claimed: ${shown(status).replace("EVIDENCE_STATUS_", "")}; shown under your keys: ${LEVELS[level] ?? "none"}`,
        ["below-minimum", "status-overclaimed", "pending-on-terminal"],
        minimum >= 0 && level >= minimum ? "good" : "open",
      ),
      row("Delivery", "deliveryModes", shown(reference?.get("deliveryMode")), ["delivery-mode"]),
      row("Registration delay in seconds", "maximumRegistrationDelaySeconds", claimedDelay(verified), []),
      row("Task required", "requireTask", reply, ["direct-message"]),
    ],
  };
}

function citationTable({ citations, callees, record }: Verified): DetailView | undefined {
  if (citations.length === 0) return undefined;
  const rows = citations.slice(0, MOST_ROWS).map(({ evidenceId }): DetailRow => {
    const callee = callees.get(evidenceId);
    if (evidenceId === record?.evidenceId)
      return { key: "evidence-id", tone: "bad", cells: [evidenceId, "This Task's own record"] };
    if (!callee)
      return { tone: "open", cells: [evidenceId, "Not open. Ask for it, and add it to the evidence."] };
    const failures = propertiesWith(callee, "FAIL").length;
    const standing = `Open: Task ${shown(subjectOf(callee))}, with ${count(failures, "failed property", "failed properties")}`;
    return { resultId: callee.id, tone: failures > 0 ? "bad" : "plain", cells: [evidenceId, standing] };
  });
  const note = `A citation is only a pointer. The known capture policy does not commit to it, and each cited record stands on its own.${leftOut(citations.length)}`;
  return {
    id: "citations",
    title: "Citations",
    note,
    kind: "table",
    columns: ["Cited evidence id", "Record"],
    rows,
  };
}
