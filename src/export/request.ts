// A request for the missing or failing items, ready for an e-mail. It accuses nobody.
import { quote, visible } from "../base/text.ts";
import type { Overview } from "../views/overview.ts";

const ITEMS_PER_CAUSE = 8;

export function requestText(
  { result, causes }: Overview,
  claimReference: string,
  reviewerName: string,
): string | undefined {
  const subject = `${result.kind === "case" ? "case " : ""}${quote(result.subject)}${claimReference ? ` (our reference ${claimReference})` : ""}`;
  const points = causes.flatMap(({ sentence, request, direct }, index) => {
    const findings = direct.flatMap((group) => group.findings).slice(0, ITEMS_PER_CAUSE);
    const more = direct.reduce((sum, { total }) => sum + total, 0) - findings.length;
    return [
      `${index + 1}. ${sentence}`,
      ...findings.map(({ message }) => `   - ${message}`),
      ...(more > 0 ? [`   - and ${more} more like these`] : []),
      `   Please ${request}`,
      "",
    ];
  });
  const body =
    causes.length > 0
      ? [
          `We have checked the evidence for ${subject}, and cannot yet rely on it. This is not a decision on the claim.`,
          "",
          ...points,
          "Please send files as attachments, exactly as they were preserved: opening and saving them again can change them.",
        ]
      : result.kind === "case" &&
        !result.anchored && [
          `To check the evidence for ${subject}, we need the manifest or case root that was recorded when the case was preserved.`,
          "",
          "Please take it from your own records, and not from the bundle or from whoever submitted it.",
        ];
  if (!body) return undefined;
  return [`Subject: Evidence for ${subject}`, "", "Hello,", "", ...body, "", "Kind regards,", reviewerName]
    .map(visible)
    .join("\n");
}
