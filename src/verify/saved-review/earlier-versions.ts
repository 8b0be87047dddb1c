// Versions 1 and 2 numbered the copies of a file. Here their results get today's ids, and copies get one history.

import * as v from "valibot";
import { groupBy } from "../../base/collections.ts";
import { nameKey } from "../../base/file-name.ts";
import { folderOf } from "../../intake/files.ts";
import type { JsonNode } from "../../json/node.ts";
import { tryJson } from "../../json/read.ts";
import { evidenceIdOf, idOf } from "../ids.ts";
import { joinedHistory } from "./review-entries.ts";
import { checkOutcomeSchema, type ReviewerPart, type SavedReview } from "./saved-review.ts";

export const SECOND_REVIEW_FORMAT = "caseverify-review/2";

const fileSchema = v.object({ name: v.string(), sha256: v.string() });

const reportSchema = v.object({
  inputs: v.array(fileSchema),
  results: v.array(
    v.object({
      id: v.string(),
      inputs: v.array(v.string()),
      input_sha256: v.optional(v.array(v.string()), []),
      reason_codes: v.array(v.string()),
      checks: v.array(checkOutcomeSchema),
      documents: v.optional(v.array(v.object({ ...fileSchema.entries, file: v.optional(fileSchema) })), []),
    }),
  ),
});

type Reported = v.InferOutput<typeof reportSchema>["results"][number];

/** The evidence and the entries open without the `report`. The comparison of results then says what it lacks. */
export function upgraded(review: SavedReview, index: JsonNode, report: Uint8Array | undefined): SavedReview {
  const read = v.safeParse(reportSchema, report && tryJson(report)?.toPlain());
  const reported = new Map(read.success ? read.output.results.map((result) => [result.id, result]) : []);
  const files = groupBy(read.success ? read.output.inputs : [], ({ name }) => placeOf(name, name));
  const roots = new Map(review.outcomes.map(({ id, computed_root }) => [id, computed_root]));
  const idNow = (id: string, known: typeof reported): string =>
    idOf(evidenceIdOf(id).replace(/-\d+$/, ""), misfitsIn(known.get(evidenceIdOf(id)), files)) +
    id.slice(evidenceIdOf(id).length);
  const reviewerNow = (
    then: ReviewerPart,
    saved: JsonNode | undefined,
    known: typeof reported,
  ): ReviewerPart => {
    const copies = [...groupBy(Object.entries(then.results), ([id]) => idNow(id, known))];
    const fileOf = (id: string): string =>
      saved?.get("copies")?.get(evidenceIdOf(id))?.get("name")?.string ?? known.get(id)?.inputs[0] ?? "";
    return {
      ...then,
      results: Object.fromEntries(
        copies.map(([id, same]) => [id, same.map(([, history]) => history).reduce(joinedHistory)]),
      ),
      subjects: Object.fromEntries(
        copies.map(([id, [[old]]]) => [id, { file: fileOf(old), root: roots.get(old) }]),
      ),
    };
  };
  const offered = index.get("unadopted")?.get("notes")?.items() ?? [];
  return {
    ...review,
    reviewer: reviewerNow(review.reviewer, index.get("reviewer"), reported),
    unadopted: {
      ...review.unadopted,
      // These were numbered by another review, whose report is not at hand.
      notes: review.unadopted.notes.map(({ source, reviewer }, position) => ({
        source,
        reviewer: reviewerNow(reviewer, offered[position]?.get("reviewer"), new Map()),
      })),
    },
    outcomes: [...groupBy(review.outcomes, ({ id }) => idNow(id, reported))].map(([id, [first]]) => ({
      ...first,
      id,
      // Version 1 has the status of each check only in its report.
      checks: first.checks ?? reported.get(first.id)?.checks,
    })),
  };
}

/** A file's name in the folder of `neighbour`. */
function placeOf(name: string, neighbour: string): string {
  return folderOf(neighbour) + nameKey(name);
}

/** Those releases overlooked a wrong document beside a bundle if the true one lay elsewhere, so the folder is read too. */
function misfitsIn(
  result: Reported | undefined,
  files: ReadonlyMap<string, readonly { sha256: string }[]>,
): string[] {
  if (!result) return [];
  const { documents, inputs, reason_codes: codes, input_sha256: parts } = result;
  const beside = documents.flatMap(({ name, file }) => {
    const namesakes = files.get(placeOf(name, inputs[0] ?? "")) ?? [];
    return [...(file ? [file] : []), ...(namesakes.length === 1 ? namesakes : [])].map(
      ({ sha256 }) => sha256,
    );
  });
  const sealed = new Set(documents.map(({ sha256 }) => sha256.toLowerCase().replace("sha256:", "")));
  return [
    ...beside.filter((sha256) => !sealed.has(sha256)),
    ...(codes.includes("A2A_ENVELOPE_MISMATCH") ? parts.slice(1) : []),
  ];
}
