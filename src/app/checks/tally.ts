import { STATUS_WORDS, type Tone } from "../../report/outcome.ts";
import type { Check, CheckStatus } from "../../report/report.ts";

/** A layer's checks in a few words. It is good only if some passed and none was left open. */
export function tallyOf(checks: readonly Pick<Check, "status">[]): { tone: Tone; words: string } {
  const having = (wanted: CheckStatus): number => checks.filter(({ status }) => status === wanted).length;
  const phrase = (status: CheckStatus): string[] =>
    having(status) > 0 ? [`${having(status)} ${STATUS_WORDS[status]}`] : [];
  if (having("FAIL") > 0) return { tone: "bad", words: `${having("FAIL")} of ${checks.length} failed` };
  const open = [...phrase("INCONCLUSIVE"), ...phrase("NOT_CHECKED")];
  if (open.length > 0) return { tone: "open", words: open.join(", ") };
  return having("PASS") > 0
    ? { tone: "good", words: `${having("PASS")} passed` }
    : { tone: "plain", words: STATUS_WORDS.NOT_PRESENT };
}
