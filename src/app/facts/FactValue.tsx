import { type ReactNode, use } from "react";
import { withDecimals } from "../../base/amounts.ts";
import type { Fact } from "../../views/facts.ts";
import type { FieldMark } from "../../views/inspection.ts";
import { keyed, Text, ToneIcon } from "../ui/index.ts";
import { Decimals } from "./decimals.ts";

/** A code, an amount or a time, which is misread if it wraps. */
const UNBROKEN = /^\S{0,26}$/;

/** One value, with its line breaks. */
export function FactValue({ fact }: { fact: Fact }): ReactNode {
  const { label, value = "", isAbsent, isString, mark } = fact;
  const missing = isAbsent ? "absent" : isString && value === "" ? "empty" : undefined;
  const decimals = use(Decimals).get(label);
  const text = decimals === undefined ? value : withDecimals(value, decimals);
  return <Marked mark={mark}>{missing ? <i className="muted">{missing}</i> : <Lines text={text} />}</Marked>;
}

export function Lines({ text }: { text: string }): ReactNode {
  return keyed(text.split(/\r?\n/), String).map(([key, line], index) => (
    <span key={key} className={UNBROKEN.test(line) ? "fact-line word" : "fact-line"}>
      {index > 0 && <br />}
      <Text>{line}</Text>
    </span>
  ));
}

/** Sets off what a finding points at. The inspector finds it again by its place. */
export function Marked({ mark, children }: { mark: FieldMark | undefined; children: ReactNode }): ReactNode {
  if (!mark) return children;
  const isFailure = mark.severity === "failure";
  return (
    <mark
      className={mark.severity}
      data-place={mark.place}
      title={mark.severity === "compared" ? "A broken rule read this value" : undefined}
    >
      {mark.severity !== "compared" && (
        <ToneIcon
          tone={isFailure ? "bad" : "open"}
          label={isFailure ? "in dispute" : "also in another case"}
        />
      )}
      {children}
    </mark>
  );
}
