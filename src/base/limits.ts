/** Past these, input is refused with a message. docs/inputs.md states them for users. */
export const LIMITS = {
  /** The JSON index keeps byte offsets in 29 bits, so this one cannot simply be raised. */
  fileBytes: 512 * 1024 * 1024 - 1,
  nesting: 256,
  /** Values in one JSON file. Each takes memory in the index, however short it is. */
  values: 64_000_000,
  itemsInOneList: 2_000_000,
  distinctNames: 1_000_000,
  events: 250_000,
  /** The most exchanges in one bundle, and also the most receipts. */
  otherRecords: 500_000,
  links: 1_000_000,
  /** Of one case. The tree of each is rebuilt. */
  editions: 100,
  /** The length of an event's id, type, case id or sequence, which are copied for each of its links. */
  identifierLength: 256,
  /** Events that share an id with another event and with one exchange. Each costs a full comparison. */
  eventsPerExchange: 20,
  /**
   * With more exchanges than this, a case's advisory audit runs only on request, so as not to delay the
   * decision.
   */
  exchangesAudited: 5000,
  /** Rows times partners that one rule compares in one case. */
  rulePairs: 10_000_000,
  /** The length of a number that a rule reads. */
  numberDigits: 1000,
  unpackedBytes: 1024 * 1024 * 1024,
  archiveEntries: 100_000,
  archiveDepth: 4,
  workbookBytes: 128 * 1024 * 1024,
  /** Over all sheets, with the empty cells before each row's last. */
  workbookCells: 5_000_000,
} as const;
