// How amounts are shown. Only commas and zeros are added: nothing is rounded.
import { groupDigits } from "./text.ts";

export const MONEY_LABEL: RegExp = /amount|total|\bsum\b|price|billed|claimed|betrag|montant|importe/i;
/** These are amounts too, though not the one that a case is about. */
const OTHER_AMOUNT_LABEL = /\b(net|gross|tax|vat|limit|fee|cost|charge|paid|balance)$/i;
const DECIMAL = /^-?(?:0|[1-9]\d*)(?:\.(\d+))?$/;
/** One value such as 0.30000000000000004 does not lengthen all the others. */
const MOST_DECIMALS = 4;

/** A guess from its label. A measurement is no amount: a zero added to it would claim a precision. */
export function isAmountLabel(label: string): boolean {
  return MONEY_LABEL.test(label) || OTHER_AMOUNT_LABEL.test(label);
}

/** The decimals for amounts that are read together: none if all are whole, and otherwise at least two. */
export function decimalsOf(amounts: readonly string[]): number {
  return amounts.reduce((most, text) => {
    const decimals = DECIMAL.exec(text)?.[1]?.length ?? 0;
    return decimals === 0 ? most : Math.max(most, 2, decimals > MOST_DECIMALS ? 0 : decimals);
  }, 0);
}

/** What is not a plain decimal is left as it is. */
export function withDecimals(text: string, decimals: number): string {
  if (!DECIMAL.test(text)) return text;
  const [whole = "", fraction = ""] = text.split(".");
  const padded = fraction.padEnd(decimals, "0");
  return groupDigits(whole) + (padded && `.${padded}`);
}

interface LabelledNumber {
  label: string;
  value: string;
}

/** A number with its digits grouped. An amount also has the decimals of the amounts `beside` it. */
export function numberText({ label, value }: LabelledNumber, beside: readonly LabelledNumber[] = []): string {
  const amounts = beside.flatMap((other) => (isAmountLabel(other.label) ? other.value : []));
  return withDecimals(value, isAmountLabel(label) ? decimalsOf([value, ...amounts]) : 0);
}
