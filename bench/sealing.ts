// Sealing one large case, beside the time that it takes to verify what was sealed.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { caseOnDisk } from "./cases.ts";
import { commandLine, medians, scratch, table, time, timed, times } from "./measure.ts";

export async function sealing() {
  const row = table("Sealing, command line", "Events", "Seal", "Verify what was sealed", "Ratio");
  const out = join(scratch, "sealed");
  for (const events of [10_000, 100_000]) {
    const { bundle } = caseOnDisk(events, "chain");
    const { seal, verify } = await medians({
      seal: () => {
        rmSync(out, { recursive: true, force: true });
        return timed("manifest.json", process.execPath, "dist/cli.js", "seal", bundle, "--out", out);
      },
      verify: () =>
        commandLine("SUPPORTED", join(out, "bundle.json"), "--manifest", join(out, "manifest.json")),
    });
    row(events, time(seal.ms), time(verify.ms), times(seal.ms / verify.ms));
  }
}
