import type { ReactNode } from "react";
import type { Fact } from "../../views/facts.ts";
import type { FieldMark } from "../../views/inspection.ts";
import { keyed, Text, ToneIcon } from "../ui/index.ts";

/** A code, an amount or a time, which is misread if it wraps. */
const UNBROKEN = /^\S{0,26}$/;

/** One value, with its line breaks. */
export function FactValue({ fact: { value = "", isAbsent, isString, mark } }: { fact: Fact }): ReactNode {
  const missing = isAbsent ? "absent" : isString && value === "" ? "empty" : undefined;
  return <Marked mark={mark}>{missing ? <i className="muted">{missing}</i> : <Lines text={value} />}</Marked>;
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
    <mark className={mark.severity} data-place={mark.place}>
      <ToneIcon tone={isFailure ? "bad" : "open"} label={isFailure ? "in dispute" : "also in another case"} />
      {children}
    </mark>
  );
}
