// The report's shape, for programs in other languages. The compiler holds it to the types in report.ts.
import * as v from "valibot";
import type { Report } from "../src/report/report.ts";

const text = v.string();
const texts = v.array(text);
const maybeText = v.optional(text);
const whole = v.pipe(v.number(), v.integer());
const origin = v.picklist(["own-records", "custodian", "signed", "sender"]);

const file = v.object({ name: text, bytes: whole, sha256: text });

const finding = v.object({
  code: text,
  severity: v.picklist(["failure", "notice"]),
  open_question: v.optional(v.literal(true)),
  message: text,
  nodes: texts,
  edges: texts,
  entries: v.optional(v.array(whole)),
  related_entries: v.optional(v.array(whole)),
  input: maybeText,
  path: maybeText,
  recorded: maybeText,
  recomputed: maybeText,
  owner: maybeText,
  accident: maybeText,
  values: v.optional(
    v.array(
      v.object({
        record: text,
        label: text,
        type: v.picklist(["text", "number", "time"]),
        value: text,
        node: text,
        input: text,
        path: text,
        row: v.optional(whole),
      }),
    ),
  ),
  expected: maybeText,
  other_cases: v.optional(v.array(v.object({ case_id: text, result: text }))),
});

const check = v.object({
  id: text,
  layer: text,
  status: v.picklist(["PASS", "FAIL", "NOT_PRESENT", "NOT_CHECKED", "INCONCLUSIVE"]),
  summary: text,
  findings: v.array(finding),
  finding_count: whole,
});

const traffic = v.object({
  extent: v.optional(v.picklist(["whole", "part", "none"])),
  entries: whole,
  card_fetches: whole,
  calls: whole,
  webhook_deliveries: whole,
  unrelated: whole,
  unreadable: whole,
  errors: v.array(v.object({ entry: whole, code: v.number() })),
  agents: v.array(v.object({ name: text, cards: texts })),
  task_count: whole,
  tasks: v.array(
    v.object({ id: text, agent: text, context_id: maybeText, states_seen: texts, final_state: text }),
  ),
});

const result = v.object({
  id: text,
  inputs: texts,
  input_sha256: v.optional(texts),
  parent: maybeText,
  advisory: v.boolean(),
  anchored: v.boolean(),
  kind: text,
  subject: text,
  decision: v.pipe(
    v.nullable(text),
    v.description(
      "For a case: REJECTED, UNANCHORED, INCONCLUSIVE or SUPPORTED. Other kinds have their own, or null.",
    ),
  ),
  summary: text,
  reason_codes: texts,
  notices: texts,
  open_questions: v.optional(v.array(v.object({ code: text, question: text, ask: text, from: texts }))),
  checks: v.array(check),
  computed_root: maybeText,
  given_root: v.optional(v.object({ value: text, source: text, origin, extends: v.optional(texts) })),
  root_problems: v.optional(texts),
  profile: v.optional(v.object({ id: text, version: text, title: text, sha256: text, source: text })),
  rulebooks: v.optional(
    v.array(
      v.object({
        id: text,
        version: text,
        title: text,
        sha256: text,
        source: text,
        tables: v.optional(v.array(v.object({ name: text, sha256: text, source: text }))),
      }),
    ),
  ),
  summary_values: v.optional(v.array(v.object({ column: text, label: text, values: texts }))),
  documents: v.optional(
    v.array(
      v.object({
        name: text,
        sha256: text,
        node: text,
        status: v.picklist(["matched", "differs", "absent"]),
        file: v.optional(file),
      }),
    ),
  ),
  shared_codes: v.optional(texts),
  custody: v.optional(
    v.object({
      summary: v.string(),
      parties: v.array(
        v.object({
          party: v.nullable(v.string()),
          standing: v.picklist(["confirmed", "disputed", "unconfirmed", "sealers-word"]),
          events: v.number(),
        }),
      ),
    }),
  ),
  existed_at: v.optional(v.string()),
  editions: v.optional(v.array(v.object({ root: text, added: v.number(), existed_at: maybeText }))),
  later_edition: maybeText,
  traffic: v.optional(traffic),
  signatures: v.optional(
    v.array(v.object({ verdict: text, kid: maybeText, alg: maybeText, forms: texts, not_covered: texts })),
  ),
  simulation: v.optional(texts),
});

export const reportSchema: v.GenericSchema<Report> = v.object({
  format: v.literal("caseverify-report/1"),
  tool: v.object({ name: text, version: text, build: text }),
  inputs: v.array(file),
  trust: v.array(
    v.object({ kind: text, value: text, source: text, origin: v.optional(origin), case_id: maybeText }),
  ),
  errors: v.array(v.object({ input: text, message: text })),
  notes: v.array(
    v.object({
      input: text,
      kind: v.picklist(["tolerated", "skipped", "offered", "deferred"]),
      message: text,
    }),
  ),
  time_stamps: v.optional(
    v.array(
      v.object({
        file: v.string(),
        status: v.picklist(["valid", "untrusted", "invalid"]),
        time: v.optional(v.string()),
        authority: v.optional(v.string()),
        covers: texts,
        results: texts,
        earlier_editions_of: v.optional(texts),
      }),
    ),
  ),
  reconciliation: v.array(
    v.object({
      kind: v.picklist([
        "no-bundle",
        "unread-bundle",
        "not-listed",
        "unread-root",
        "root-under-other-id",
        "conflicting-roots",
        "several-submissions",
      ]),
      case_id: text,
      inputs: texts,
      results: v.optional(texts),
      message: text,
    }),
  ),
  results: v.array(result),
});
