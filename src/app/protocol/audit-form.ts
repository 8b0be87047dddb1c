// Converts between the protocol audit's settings and the text in its form.
import { InputError } from "../../base/input-error.ts";
import { quote } from "../../base/text.ts";
import { requireTime } from "../../core/anchors/fields.ts";
import { addressIn, itemsIn } from "../../evidence/traffic/index.ts";
import { type AuditSettings, DEFAULT_THRESHOLDS, type Thresholds } from "../../trust/audit-settings.ts";

export type AuditForm = Record<"agents" | "hosts" | "groups" | "revocations" | keyof Thresholds, string>;

const THRESHOLD_NAMES = Object.keys(DEFAULT_THRESHOLDS) as (keyof Thresholds)[];

function lineOf(name: string, values?: readonly string[]): string {
  return values ? `${name} = ${values.join(", ")}` : name;
}

export function formOf(settings: AuditSettings): AuditForm {
  const { approved_agents = [], allowed_webhook_hosts = [], caller_groups = [], revocations = [] } = settings;
  const limits = Object.entries({ ...DEFAULT_THRESHOLDS, ...settings.thresholds });
  return {
    agents: approved_agents
      .map((one) => (typeof one === "string" ? one : lineOf(one.agent, one.skills)))
      .join("\n"),
    hosts: allowed_webhook_hosts.join("\n"),
    groups: caller_groups.map(({ name, members }) => lineOf(name, members)).join("\n"),
    revocations: revocations.map(({ caller, at }) => lineOf(caller, [at])).join("\n"),
    ...Object.fromEntries(limits.map(([name, value]): string[] => [name, String(value)])),
  };
}

function requireHosts(entry: string): string {
  const stray = itemsIn(entry).find((item) => !addressIn(item));
  if (stray !== undefined)
    throw new InputError(
      `${quote(stray)} is not a host, such as hooks.example, hooks.example:8443 or *.example.`,
    );
  return entry;
}

function piecesOf(text: string, separator: string): string[] {
  return text.split(separator).flatMap((piece) => piece.trim() || []);
}

/** An empty field means that there is no list. An empty list would instead approve nothing. */
function listed<T>(text: string, read: (name: string, values: string[] | undefined) => T): T[] | undefined {
  const entries = piecesOf(text, "\n").map((line) => {
    // An “=” inside a URL's query belongs to the URL.
    const [name = "", values, more] = line.split(/\s+=\s*|(?<!\?\S*)=\s*/);
    if (more !== undefined)
      throw new InputError(`The line ${quote(line)} has two “=”. Give each entry a line of its own.`);
    return read(name, values === undefined ? undefined : piecesOf(values, ","));
  });
  return entries.length > 0 ? entries : undefined;
}

function lacking(name: string, what: string): never {
  throw new InputError(`The line for ${quote(name)} needs “=” and then ${what}.`);
}

export function settingsOf(form: AuditForm): AuditSettings {
  return {
    approved_agents: listed(form.agents, (agent, skills) => (skills ? { agent, skills } : agent)),
    allowed_webhook_hosts: listed(form.hosts, (host, rest) => requireHosts(lineOf(host, rest))),
    caller_groups: listed(form.groups, (name, members) => ({
      name,
      members: members ?? lacking(name, "its members"),
    })),
    revocations: listed(form.revocations, (caller, times) => ({
      caller,
      at: requireTime(times?.join(", ") || lacking(caller, "a time")),
    })),
    thresholds: Object.fromEntries(THRESHOLD_NAMES.map((name) => [name, Number(form[name])])),
  };
}
