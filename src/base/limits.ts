/** Past these, input is refused with a message. docs/inputs.md states them for users. */
export const LIMITS = {
  /** The JSON index keeps byte offsets in 29 bits, so this one cannot simply be raised. */
  fileBytes: 512 * 1024 * 1024 - 1,
  nesting: 256,
  /** Of one JSON file. Each takes memory however few bytes spell it. */
  values: 64_000_000,
  itemsInOneList: 2_000_000,
  distinctNames: 1_000_000,
  events: 250_000,
  /** Exchanges and receipts, each, of one bundle. */
  otherRecords: 500_000,
  links: 1_000_000,
  /** Characters of an event's id, type, case id or sequence. The keys and findings of all its links repeat them. */
  identifierLength: 256,
  /** Events that repeat an id for which there is one exchange. Each is compared with the whole of it. */
  eventsPerExchange: 20,
  /** Above this, the advisory audit of a case's exchanges waits to be asked for, so that the decision does not wait for it. */
  exchangesAudited: 5000,
  unpackedBytes: 1024 * 1024 * 1024,
  archiveEntries: 100_000,
  archiveDepth: 4,
} as const;
