// The generated pages of the manual. `npm run test:unit -- -u` rewrites them.

import { expect, test } from "vitest";
import { DEFAULT_PROFILE } from "../src/core/rules/profile/built-in.ts";
import { CHECKS, CODES, describeCode, QUALIFYING_NOTICES } from "../src/evidence/case/catalogue.ts";
import { DISCLOSURE_CODES } from "../src/evidence/case/disclosure/catalogue.ts";
import { CAPABILITY_CODES } from "../src/evidence/receipts/card-catalogue.ts";
import { THREAD_CODES } from "../src/evidence/receipts/catalogue.ts";
import { TASK_CODES } from "../src/evidence/task/catalogue.ts";
import { CARD_CODES, LIFECYCLE_CODES, WEAKNESSES } from "../src/evidence/traffic/catalogue.ts";

function codeTable(entries, checks) {
  const rows = entries.map(
    ([code, { check, severity, meaning, ask }]) =>
      `| \`${code}\` | ${checks ? `${checks[check]?.layer ?? "consistency"}: ${check}` : severity} | ${meaning} | ${ask} |`,
  );
  return [
    `| Code | ${checks ? "Check" : "Kind"} | Meaning | Next |`,
    "| --- | --- | --- | --- |",
    ...rows,
  ].join("\n");
}

test("docs/reason-codes.md is the catalogue", async () => {
  const missing = [...DEFAULT_PROFILE.types.values()].map(({ missingCode }) => [
    missingCode,
    describeCode(missingCode, { profile: DEFAULT_PROFILE, rulebooks: [] }),
  ]);
  const ofSeverity = (wanted) =>
    [...Object.entries(CODES), ...missing].filter(
      ([, { severity, needed }]) => (needed ? "question" : severity) === wanted,
    );
  const page = `# Reason codes

Generated from the catalogues in \`src/evidence/\`.

## Cases

Any of these makes a case \`REJECTED\`. Each profile names its own codes for missing types.

${codeTable(ofSeverity("failure"), CHECKS)}

## Open questions

Any of these keeps a case from \`SUPPORTED\`, and accuses nobody. With a trusted root and no reason code, the case is
\`INCONCLUSIVE\`. [Case bundles](case-bundles.md#open-questions) says when the second and third are only notices.

${codeTable(ofSeverity("question"), CHECKS)}

## Notices on cases

No other notice changes the decision. These qualify it, and go wherever it goes: ${QUALIFYING_NOTICES.map((code) => `\`${code}\``).join(", ")}.

${codeTable(ofSeverity("notice"), CHECKS)}

## Disclosures

${codeTable(Object.entries(DISCLOSURE_CODES))}

## Weaknesses in traffic

An observed weakness is a reason code, and an exposed one a notice. [Other evidence](other-evidence.md#captured-traffic) has the rules.

| Code | Weakness | STRIDE | Severity | Specification | Advice |
| --- | --- | --- | --- | --- | --- |
${Object.entries(WEAKNESSES)
  .map(
    ([id, { title, meaning, stride, severity, sections, ask }]) =>
      `| \`${id}\` | ${title}. ${meaning} | ${stride} | ${severity} | ${sections} | ${ask} |`,
  )
  .join("\n")}

## Task lifecycle

${codeTable(Object.entries(LIFECYCLE_CODES))}

## Agent Cards

${codeTable(Object.entries(CARD_CODES))}

## Message receipts

A failure makes a thread \`REJECTED\`. See [Message receipts](other-evidence.md#message-receipts).

${codeTable(Object.entries(THREAD_CODES))}

## Capability cards

${codeTable(Object.entries(CAPABILITY_CODES))}

## Task Evidence

A property that fails is named in its finding, and is not a reason code. See [Task Evidence](other-evidence.md#task-evidence).

${codeTable(Object.entries(TASK_CODES))}
`;
  await expect(page).toMatchFileSnapshot("../docs/reason-codes.md");
});
