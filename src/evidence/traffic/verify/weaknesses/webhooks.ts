// W7: unverified webhook URL.
import { isLocalHost, parseUrl } from "../../../../a2a/address.ts";
import type { Call } from "../../../../a2a/model.ts";
import { groupBy } from "../../../../base/collections.ts";
import { count, quote } from "../../../../base/text.ts";
import { addressIn, isOnHost, itemsIn } from "../listed.ts";
import { agentName, type Observation, type Traffic } from "../traffic.ts";
import { type Assessment, clear, exposed, notApplicable, notAssessable, observed } from "./assessment.ts";

export function webhooks(traffic: Traffic): Assessment {
  const { calls, settings } = traffic;
  const allowed = settings.allowed_webhook_hosts;
  const deliveries = groupBy(
    calls.filter(({ operation }) => operation === "webhook"),
    ({ url }) => parseUrl(url)?.host ?? "",
  );
  const strays = [...deliveries]
    .filter(([, [first]]) => allowed && !isAllowed(first.url, allowed))
    .map(([host, all]) => {
      const total = count(all.length, "delivery", "deliveries");
      return observed(`${total} went to ${quote(host)}, which is not among your allowed hosts.`, all);
    });
  const configs = calls.filter(({ pushConfig }) => pushConfig);
  const findings = strays.concat(configs.flatMap((call) => judgeConfig(call, traffic)));
  if (configs.length + deliveries.size === 0) return notApplicable("no webhook was set up", findings);
  const unknown =
    configs.some(({ outcome }) => outcome === "not preserved") || (configs.length === 0 && !allowed);
  return unknown
    ? notAssessable("a push config or its response was not preserved", findings)
    : clear("every webhook was refused or is on an allowed host", findings);
}

function isAllowed(url: string | undefined, allowed: readonly string[]): boolean {
  return allowed.flatMap(itemsIn).some((item) => {
    const listed = addressIn(item);
    return listed !== undefined && isOnHost(listed, url);
  });
}

function judgeConfig(call: Call, { agents, tasks, settings }: Traffic): Observation[] {
  if (call.outcome !== "success" || !call.pushConfig) return [];
  const { url: address, authenticated } = call.pushConfig;
  const url = parseUrl(address);
  if (isAllowed(address, settings.allowed_webhook_hosts ?? [])) return [];
  const agent = agents.of(call);
  const own = parseUrl(call.endpoint ?? agent.endpoints[0]);
  const task = tasks.byCall.get(call);
  // Only the host is named, because a webhook's path is often its secret.
  const accepted = `${agentName(agent)} accepted a webhook on ${quote(url?.host || "an unreadable address")}`;
  // A name without a dot, such as a container's, is not on the internet either.
  if (url && own?.hostname.includes(".") && isLocalHost(url.hostname) && !isLocalHost(own.hostname)) {
    return [observed(`${accepted}, an address inside its own network.`, [call], [task])];
  }
  const asides = `${url?.protocol === "http:" ? " It uses plain http." : ""}${authenticated ? "" : " It has neither a token nor authentication."}`;
  return [exposed(`${accepted}, which no list of allowed hosts covers.${asides}`, [call], [task])];
}
