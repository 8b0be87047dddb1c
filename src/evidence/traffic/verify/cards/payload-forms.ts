// A card's signature does not carry its payload, and signers disagree on how to rebuild it.
import { snakeCaseOf } from "../../../../a2a/objects.ts";
import { compareCodePoints } from "../../../../base/text.ts";
import { asciiVariant, pythonFloat } from "../../../../json/canonical.ts";
import { jcs } from "../../../../json/jcs.ts";
import type { JsonNode } from "../../../../json/node.ts";
import type { JsonPath } from "../../../../json/pointer.ts";
import { pythonPayload } from "./python-form.ts";

export type Form = "raw" | "spec" | "pruned" | "escaped" | "python-1" | "python-0.3";

/** A field of the v1.0 card. `keep` marks those that stay even at their default value. */
interface Shape {
  keep?: true;
  fields?: Record<string, Shape>;
  /** The shape of each item of a list, or of each value of a map. */
  each?: Shape;
}

const KEPT: Shape = { keep: true };
const DROPPABLE: Shape = {};
/** A nested message stays whenever it is present, even if it is empty. */
const message = (fields: Record<string, Shape>): Shape => ({ keep: true, fields });
const scheme = (fields: Record<string, Shape>): Shape => message({ description: DROPPABLE, ...fields });
const flow = (fields: Record<string, Shape>): Shape => message({ refreshUrl: DROPPABLE, ...fields });

const REQUIREMENTS: Shape = { each: message({ schemes: { each: message({ list: DROPPABLE }) } }) };

const FLOWS: Shape = message({
  authorizationCode: flow({ authorizationUrl: KEPT, tokenUrl: KEPT, scopes: KEPT, pkceRequired: DROPPABLE }),
  clientCredentials: flow({ tokenUrl: KEPT, scopes: KEPT }),
  deviceCode: flow({ deviceAuthorizationUrl: KEPT, tokenUrl: KEPT, scopes: KEPT }),
  implicit: flow({ authorizationUrl: DROPPABLE, scopes: DROPPABLE }),
  password: flow({ tokenUrl: DROPPABLE, scopes: DROPPABLE }),
});

const CARD: Shape = message({
  name: KEPT,
  description: KEPT,
  version: KEPT,
  defaultInputModes: KEPT,
  defaultOutputModes: KEPT,
  documentationUrl: KEPT,
  iconUrl: KEPT,
  supportedInterfaces: {
    keep: true,
    each: message({ url: KEPT, protocolBinding: KEPT, protocolVersion: KEPT, tenant: DROPPABLE }),
  },
  provider: message({ url: KEPT, organization: KEPT }),
  capabilities: message({
    streaming: KEPT,
    pushNotifications: KEPT,
    extendedAgentCard: KEPT,
    extensions: {
      each: message({ uri: DROPPABLE, description: DROPPABLE, required: DROPPABLE, params: KEPT }),
    },
  }),
  skills: {
    keep: true,
    each: message({
      id: KEPT,
      name: KEPT,
      description: KEPT,
      tags: KEPT,
      examples: DROPPABLE,
      inputModes: DROPPABLE,
      outputModes: DROPPABLE,
      securityRequirements: REQUIREMENTS,
    }),
  },
  securityRequirements: REQUIREMENTS,
  securitySchemes: {
    each: message({
      apiKeySecurityScheme: scheme({ location: KEPT, name: KEPT }),
      httpAuthSecurityScheme: scheme({ scheme: KEPT, bearerFormat: DROPPABLE }),
      oauth2SecurityScheme: scheme({ flows: FLOWS, oauth2MetadataUrl: DROPPABLE }),
      openIdConnectSecurityScheme: scheme({ openIdConnectUrl: KEPT }),
      mtlsSecurityScheme: scheme({}),
    }),
  },
});

type Plain = Record<string, unknown>;

function isContainer(value: unknown): value is Plain {
  return typeof value === "object" && value !== null;
}

function isEmpty(value: unknown): boolean {
  return value === "" || value === null || (isContainer(value) && Object.keys(value).length === 0);
}

function isDropped(value: unknown, shape: Shape): boolean {
  return value === null || (!shape.keep && (value === false || isEmpty(value)));
}

/** The v1.0 name and shape of a member. A snake_case name counts only where the proper one is absent. */
function fieldFor(key: string, holder: Plain, { fields = {} }: Shape): [string, Shape] | undefined {
  return Object.entries(fields).find(
    ([name]) => key === name || (key === snakeCaseOf(name) && !(name in holder)),
  );
}

function specForm(value: unknown, shape: Shape): unknown {
  const { each, fields } = shape;
  if (!isContainer(value) || !(each || fields)) return value;
  if (Array.isArray(value)) return each ? value.map((item) => specForm(item, each)) : value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, member]) => {
      const [name, inner] = (each ? [key, each] : fieldFor(key, value, shape)) ?? [];
      return inner && !isDropped(member, inner) ? [[name, specForm(member, inner)]] : [];
    }),
  );
}

function pruned(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(pruned).filter((item) => !isEmpty(item));
  if (!isContainer(value)) return value;
  return Object.fromEntries(
    Object.entries(value)
      .map(([key, member]) => [key, pruned(member)])
      .filter(([, member]) => !isEmpty(member)),
  );
}

export interface Payload {
  form: Form;
  text: string;
  /** What the card holds and this payload does not. */
  uncovered: () => JsonPath[];
}

/** In the order in which they are tried. */
export function payloadsOf(node: JsonNode): Payload[] {
  const { signatures: _, ...card } = node.toPlain() as Plain;
  const spec = specForm(card, CARD);
  const lean = pruned(spec);
  const payload = (form: Form, value: unknown, text: string): Payload => ({
    form,
    text,
    uncovered: (): JsonPath[] =>
      form === "raw" ? [] : [...missingFrom(value, card, CARD, [], form !== "spec")],
  });
  const general = [
    payload("raw", card, jcs(card)),
    payload("spec", spec, jcs(spec)),
    payload("pruned", lean, jcs(lean)),
    payload("escaped", lean, asciiVariant(jcs(lean, compareCodePoints))),
  ];
  // Extension parameters pass through protobuf, whose only numbers are floats.
  const python = [payload("python-1", lean, asciiVariant(jcs(lean, compareCodePoints, pythonFloat)))];
  if (node.get("url") && !node.get("supportedInterfaces")) {
    const { text, uncovered } = pythonPayload(node);
    python.push({ form: "python-0.3", text, uncovered: () => uncovered });
  }
  return [...general, ...python.filter(({ text }) => !general.some((other) => other.text === text))];
}

/**
 * The paths of the card that the signed payload omits, apart from default values, which the specification
 * tells signers to omit.
 */
function* missingFrom(
  signed: unknown,
  value: unknown,
  shape: Shape,
  path: JsonPath,
  isPruned: boolean,
): Generator<JsonPath> {
  if (!isContainer(value) || !isContainer(signed)) return;
  let position = 0;
  for (const [key, member] of Object.entries(value)) {
    const isItem = Array.isArray(value);
    const [name, inner] =
      (shape.fields && !isItem ? fieldFor(key, value, shape) : [key, shape.each ?? KEPT]) ?? [];
    if (shape.fields && inner && isDropped(member, inner)) continue;
    const step = isItem ? Number(key) : key;
    // Removing empty items shifts the rest of a list, so its items are matched by count and not by index.
    const lost =
      !inner ||
      name === undefined ||
      (isItem ? isPruned && isEmpty(pruned(specForm(member, inner))) : !Object.hasOwn(signed, name));
    if (lost) yield [...path, step];
    else yield* missingFrom(signed[isItem ? position++ : name], member, inner, [...path, step], isPruned);
  }
}

export function spellPath(path: JsonPath): string {
  return path
    .map((step, index) => (typeof step === "number" ? `[${step}]` : index === 0 ? step : `.${step}`))
    .join("");
}
