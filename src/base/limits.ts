/** Past these, input is refused with a message. docs/inputs.md states them for users. */
export const LIMITS = {
  /** The JSON index keeps byte offsets in 29 bits, so this one cannot simply be raised. */
  fileBytes: 512 * 1024 * 1024 - 1,
  nesting: 256,
  events: 250_000,
  /** Above this, the advisory audit of a case's exchanges waits to be asked for: it takes longer than the decision. */
  exchangesAudited: 5000,
  unpackedBytes: 1024 * 1024 * 1024,
  archiveEntries: 100_000,
  archiveDepth: 4,
} as const;
