// The state machine of the A2ABreak paper (Lotfi et al., arXiv 2609.10871): 37 states and 76 transitions.
// It was extracted from the specification's prose, and where the two disagree the specification wins.

/** Whether preserved traffic shows it directly, lets it be inferred, or never shows it. */
export type Visibility = "direct" | "inferred" | "never";

const D: Visibility = "direct";
const I: Visibility = "inferred";
const N: Visibility = "never";

export const STAGES = {
  Discovery: {
    CARD_RECEIVED: D,
    EXTENDED_CARD_UNSUPPORTED: D,
    EXTENDED_CARD_NOT_CONFIGURED: D,
    TRANSPORT_SELECTED: I,
    TRANSPORT_CONNECTED: I,
    CACHE_VALID: I,
    CACHE_EXPIRED: I,
    AUTH_DISCOVERY: N,
    CREDENTIAL_ACQUISITION: N,
  },
  Authentication: {
    CREDENTIAL_TRANSMISSION: D,
    AUTHENTICATION_FAILED: D,
    AUTHORIZATION_DENIED: D,
    TLS_HANDSHAKE: I,
    AUTHENTICATED: I,
    REQUEST_AUTHORIZED: I,
    SERVER_IDENTITY_VERIFIED: N,
    SERVER_VALIDATING: N,
  },
  Initiation: { SUBMITTED: D, STREAM_OPEN: D, VERSION_NEGOTIATION_ERROR: D, NONEXISTENT: I },
  Execution: {
    WORKING: D,
    STREAM_ACTIVE: D,
    SUBSCRIBE_REQUESTED: D,
    PUSH_CONFIG_ACTIVE: D,
    PUSH_CONFIG_DELETED: D,
    PUSH_RECEIVED: D,
    PUSH_ACKNOWLEDGED: D,
    PUSH_RETRYING: D,
    PUSH_ABANDONED: N,
  },
  Interruption: { INPUT_REQUIRED: D, AUTH_REQUIRED: D },
  Termination: { COMPLETED: D, FAILED: D, CANCELED: D, REJECTED: D, STREAM_CLOSED: I },
} as const;

export type ModelState = {
  [Stage in keyof typeof STAGES]: keyof (typeof STAGES)[Stage];
}[keyof typeof STAGES];

export interface Transition {
  from: ModelState;
  to: ModelState;
  event: string;
  /** The specification's own word, where the model gives one. */
  strength: string | undefined;
  visibility: Visibility;
}

/** Each event is one transition from each state. A strength follows its event after a colon. */
function edges(
  from: ModelState | ModelState[],
  to: ModelState,
  visibility: Visibility,
  ...events: string[]
): Transition[] {
  return [from].flat().flatMap((start) =>
    events.map((spelled) => {
      const [event = "", strength] = spelled.split(": ");
      return { from: start, to, event, strength, visibility };
    }),
  );
}

export const TRANSITIONS: readonly Transition[] = [
  edges("CARD_RECEIVED", "TRANSPORT_SELECTED", I, "read the interfaces: must", "choose a protocol: may"),
  edges("TRANSPORT_SELECTED", "TRANSPORT_CONNECTED", I, "resolve the URL: must"),
  edges("TRANSPORT_CONNECTED", "AUTH_DISCOVERY", N, "look up what authentication is needed"),
  edges("AUTH_DISCOVERY", "CREDENTIAL_ACQUISITION", N, "read the scheme"),
  edges("CARD_RECEIVED", "EXTENDED_CARD_UNSUPPORTED", D, "ask for an undeclared extended card: must"),
  edges(
    "CARD_RECEIVED",
    "EXTENDED_CARD_NOT_CONFIGURED",
    D,
    "ask for an extended card that is not set up: must",
  ),
  edges("CARD_RECEIVED", "CACHE_VALID", I, "cache the card: should"),
  edges("CACHE_VALID", "CACHE_EXPIRED", I, "the cache runs out"),
  edges("CACHE_EXPIRED", "CARD_RECEIVED", D, "fetch the card again: should"),
  edges("CREDENTIAL_ACQUISITION", "TLS_HANDSHAKE", I, "start TLS"),
  edges("TLS_HANDSHAKE", "SERVER_IDENTITY_VERIFIED", N, "accept the certificate: should"),
  edges("SERVER_IDENTITY_VERIFIED", "CREDENTIAL_ACQUISITION", N, "know what authentication is needed"),
  edges("CREDENTIAL_ACQUISITION", "CREDENTIAL_TRANSMISSION", I, "obtain a credential"),
  edges(
    "CREDENTIAL_TRANSMISSION",
    "SERVER_VALIDATING",
    I,
    "make any request: must",
    "ask for the extended card: must",
  ),
  edges("SERVER_VALIDATING", "AUTHENTICATED", I, "accept the credential: must"),
  edges(
    "SERVER_VALIDATING",
    "AUTHENTICATION_FAILED",
    D,
    "a bad or absent credential: must",
    "an authentication error: should",
  ),
  edges(
    "AUTHENTICATED",
    "REQUEST_AUTHORIZED",
    I,
    "permission suffices: may",
    "any operation: must",
    "the extended card: must",
  ),
  edges("AUTHENTICATED", "AUTHORIZATION_DENIED", D, "permission falls short: must"),
  edges("AUTHENTICATION_FAILED", "CREDENTIAL_ACQUISITION", I, "retry after a challenge: may"),
  edges("AUTH_REQUIRED", "CREDENTIAL_ACQUISITION", N, "need a further credential"),
  edges("REQUEST_AUTHORIZED", "NONEXISTENT", I, "allow a first message"),
  edges("NONEXISTENT", "NONEXISTENT", D, "answer with a clarifying message: may"),
  edges(
    "NONEXISTENT",
    "VERSION_NEGOTIATION_ERROR",
    D,
    "send in an unsupported version",
    "any request in an unsupported version: must",
  ),
  edges("NONEXISTENT", "SUBMITTED", D, "send with a push config", "create the task: must"),
  edges("NONEXISTENT", "WORKING", D, "send: may", "send without waiting: must", "send with a stream"),
  edges("NONEXISTENT", "STREAM_OPEN", D, "send with a stream"),
  edges("SUBMITTED", "WORKING", D, "start work"),
  edges("SUBMITTED", "COMPLETED", D, "finish, with a push config"),
  edges(["SUBMITTED", "WORKING"], "REJECTED", D, "decline: may"),
  edges(["SUBMITTED", "WORKING"], "CANCELED", D, "cancel"),
  edges("WORKING", "WORKING", D, "update an artifact"),
  edges("WORKING", "COMPLETED", D, "send the closing status"),
  edges("WORKING", "FAILED", D, "fail"),
  edges("WORKING", "INPUT_REQUIRED", D, "ask for input: may"),
  edges(
    "WORKING",
    "AUTH_REQUIRED",
    D,
    "need authorization: must",
    "pass up a downstream need: may",
    "need to delegate: should",
  ),
  edges("INPUT_REQUIRED", "WORKING", D, "get a message for the same task and context: can"),
  edges("AUTH_REQUIRED", "WORKING", I, "get a credential out of band: may"),
  edges("AUTH_REQUIRED", "AUTH_REQUIRED", D, "get a message: should"),
  edges(["INPUT_REQUIRED", "AUTH_REQUIRED"], "CANCELED", D, "cancel: may"),
  edges("COMPLETED", "COMPLETED", D, "cancel, to no effect"),
  edges("FAILED", "FAILED", D, "cancel, to no effect"),
  edges("CANCELED", "CANCELED", D, "cancel, to no effect", "cancel a purged task: may"),
  edges(
    ["SUBMITTED", "WORKING", "INPUT_REQUIRED", "AUTH_REQUIRED"],
    "SUBSCRIBE_REQUESTED",
    D,
    "subscribe: may",
  ),
  edges("SUBSCRIBE_REQUESTED", "STREAM_OPEN", D, "the task is unfinished: must"),
  edges("STREAM_OPEN", "STREAM_ACTIVE", D, "events begin: may"),
  edges(
    "STREAM_OPEN",
    "STREAM_CLOSED",
    I,
    "send a lone message: must",
    "the task finishes or pauses: must",
    "the task finishes: must",
  ),
  edges("STREAM_ACTIVE", "STREAM_ACTIVE", D, "send a task event: must"),
  edges("STREAM_ACTIVE", "STREAM_CLOSED", I, "the task finishes or pauses: must", "either side closes"),
  edges(["SUBMITTED", "WORKING"], "PUSH_CONFIG_ACTIVE", D, "create a push config: must"),
  edges("PUSH_CONFIG_ACTIVE", "PUSH_CONFIG_DELETED", D, "delete the config: must"),
  edges("PUSH_CONFIG_ACTIVE", "PUSH_RECEIVED", D, "deliver: must"),
  edges("PUSH_CONFIG_ACTIVE", "PUSH_RETRYING", D, "fail to deliver: may"),
  edges("PUSH_RETRYING", "PUSH_ABANDONED", N, "reach the failure limit: may"),
  edges("PUSH_RECEIVED", "PUSH_ACKNOWLEDGED", D, "get a 2xx answer: must"),
].flat();

/** The task's own track. A subscription or a push config does not move a task. */
export const TASK_TRACK: readonly ModelState[] = [
  "NONEXISTENT",
  "SUBMITTED",
  "WORKING",
  "INPUT_REQUIRED",
  "AUTH_REQUIRED",
  "COMPLETED",
  "FAILED",
  "CANCELED",
  "REJECTED",
];

export const TASK_TRANSITIONS: readonly Transition[] = TRANSITIONS.filter(
  ({ from, to }) => from !== to && TASK_TRACK.includes(from) && TASK_TRACK.includes(to),
);

/** The states that lie between two on the model's shortest way, or undefined if it has none. */
export function statesBetween(from: ModelState, to: ModelState): ModelState[] | undefined {
  const ways = new Map<ModelState, ModelState[]>([[from, []]]);
  for (const [state, way] of ways) {
    for (const { to: next } of TASK_TRANSITIONS.filter((transition) => transition.from === state)) {
      if (next === to) return way;
      if (!ways.has(next)) ways.set(next, [...way, next]);
    }
  }
  return undefined;
}
