import type { InputError } from "../base/input-error.ts";
import { TOOL } from "../base/tool.ts";
import type { Report } from "./report.ts";

/** The report of a run that could not start. */
export function reportOfError({ input = "", message }: InputError): Report {
  const nothing = { inputs: [], trust: [], notes: [], reconciliation: [], results: [], time_stamps: [] };
  return { format: "caseverify-report/1", tool: TOOL, errors: [{ input, message }], ...nothing };
}
