// One case with three scans of 370 MB, beside the time that hashing them takes.
import { createHash, randomFillSync } from "node:crypto";
import { committingDraft } from "../fixtures/documents.ts";
import { sealed } from "../fixtures/judge.ts";
import { commandLine, medians, saved, size, table, time, timed, times } from "./measure.ts";
import { pageRun } from "./page.ts";

const SCAN_BYTES = 370_000_000;

export async function largeDocuments() {
  const scans = [1, 2, 3].map((number) => {
    const [name, bytes] = [`scan-${number}.pdf`, randomFillSync(Buffer.alloc(SCAN_BYTES))];
    bytes.write("%PDF-1.7\n");
    return {
      name,
      sha256: createHash("sha256").update(bytes).digest("hex"),
      path: saved({ name, bytes }, "scans"),
    };
  });
  const { bundle, manifest } = await sealed(
    committingDraft(scans.map(({ name, sha256 }) => ({ name, sha256 }))),
  );
  const paths = scans.map(({ path }) => path);
  const [evidence, trust] = [[saved(bundle, "scans"), ...paths], saved(manifest)];
  const found = await medians({
    "`sha256sum`": () => timed(scans[2].sha256, "sha256sum", ...paths),
    "Command line": () => commandLine("scan-3.pdf", ...evidence, "--manifest", trust),
    Page: () => pageRun({ evidence, trust: [trust] }, "SUPPORTED"),
  });
  const row = table("One case with three documents of 370 MB", "Where", "Time", "Times as long", "Peak");
  for (const [where, { ms, peak }] of Object.entries(found))
    row(where, time(ms), times(ms / found["`sha256sum`"].ms), size(peak));
}
