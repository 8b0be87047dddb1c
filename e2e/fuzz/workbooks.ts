// A workbook is damaged inside, so that its checksums hold. It yields no root that is not written in it.
import assert from "node:assert/strict";
import { unzipSync } from "fflate";
import { bundleFile, manifestFile, textOf } from "../../fixtures/cases.ts";
import { officeWorkbook } from "../../fixtures/workbooks.ts";
import { endingOf, evaluated } from "./evaluate.ts";
import { mutated, pick, withEntryChanged, withMarkupChanged } from "./mutate.ts";

const bundle = bundleFile("more/valid-bound");
const { case_id: caseId, case_merkle_root: root } = JSON.parse(textOf(manifestFile("more/valid-bound")));
const workbook = await officeWorkbook([{ caseId, root }]);
const PARTS = Object.keys(unzipSync(workbook.bytes)).filter((name) => name.startsWith("xl/"));

export const workbooks = {
  share: 10,
  batch: 100,
  make(random) {
    const damage = (bytes) =>
      random(3) > 0 ? withMarkupChanged(bytes, random) : mutated(bytes, random, false);
    return { file: withEntryChanged(workbook, pick(random, PARTS), damage), withViews: random(8) === 0 };
  },
  async check({ file, withViews }) {
    const { report, trust } = await evaluated({ evidence: [bundle], trust: [file], withViews });
    const written = Buffer.concat(Object.values(unzipSync(file.bytes)))
      .toString()
      .toLowerCase()
      .replace(/\s/g, "");
    for (const given of trust.roots)
      assert(written.includes(given.root), `${given.root} is not in the workbook.`);
    assert(trust.roots.length + report.errors.length > 0, "The workbook was passed over in silence.");
    return endingOf(report);
  },
};
