// A list of roots in a workbook of five columns, as it grows.
import { createHash } from "node:crypto";
import { bundleFile, manifestFile, textOf } from "../fixtures/cases.ts";
import { officeWorkbook } from "../fixtures/workbooks.ts";
import { commandLine, medians, saved, size, table, time } from "./measure.ts";

export async function workbooks() {
  const row = table("A workbook of roots", "Rows", "File", "Command line", "Peak memory");
  const bundle = saved(bundleFile("more/valid-bound"));
  const { case_id: caseId, case_merkle_root: root } = JSON.parse(textOf(manifestFile("more/valid-bound")));
  for (const rows of [1000, 100_000]) {
    const others = Array.from({ length: rows - 1 }, (_, index) => ({
      caseId: `c-${index}`,
      root: createHash("sha256").update(String(index)).digest("hex"),
    }));
    const file = await officeWorkbook([...others, { caseId, root }]);
    const list = saved(file);
    const { cli } = await medians({
      cli: () => commandLine("SUPPORTED", bundle, "--manifest", list, "--case", caseId),
    });
    row(rows, size(file.bytes.length), time(cli.ms), size(cli.peak));
  }
}
