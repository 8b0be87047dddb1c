// Exact sums of a money column, one for each currency.

import type Big from "big.js";
import { MONEY_LABEL } from "../../base/amounts.ts";
import { groupBy, sortedUnique, unique } from "../../base/collections.ts";
import type { Amount } from "../../intake/spreadsheet/amounts.ts";
import { amountsIn } from "./amounts.ts";
import type { ValueColumn } from "./columns.ts";
import type { Queue, QueueEntry } from "./queue.ts";

export interface Sums {
  /** An empty currency is one that nothing states. */
  byCurrency: Map<string, Big>;
  /** The cases that are in no sum, because they have no single amount that can be read. */
  leftOut: number;
}

const CURRENCY_LABEL = /currency|\bccy\b|währung|devise|moneda/i;
/** As in "Amount (EUR)", "Amount in EUR" or "Amount €". */
const CURRENCY_IN_LABEL = /((?<=\p{Ll} |[([])(?!VAT|TAX|NET|DUE)[A-Z]{3}\b|\b[A-Z]{1,2}\p{Sc}|\p{Sc})/u;

export function looksLikeMoney({ label }: ValueColumn): boolean {
  return MONEY_LABEL.test(label);
}

/** The columns in which some case has an amount. */
export function summableIn({ columns, entries }: Queue): ValueColumn[] {
  return columns.filter((column) => amountsIn(entries, column).size > 0);
}

/** Only a column from the same place: the list's amounts need not be in the claim's currency. */
export function currencyColumnFor(amount: ValueColumn, { columns }: Queue): ValueColumn | undefined {
  const placeOf = ({ from, name }: ValueColumn): string => (from === "list" ? "" : `${name.split(".")[0]}.`);
  return columns.find(
    (column) => placeOf(column) === placeOf(amount) && CURRENCY_LABEL.test(`${column.name} ${column.label}`),
  );
}

/** What a summary adds up unless the reviewer says otherwise. */
export function usualAmountIn(queue: Queue): ValueColumn | undefined {
  const isOpen = (one: ValueColumn): boolean => !one.isPrivate && !currencyColumnFor(one, queue)?.isPrivate;
  // The list's amounts come last. They are preferred, because an altered or missing case has one too.
  return summableIn(queue).findLast((one) => looksLikeMoney(one) && isOpen(one));
}

/** The keys of an amount's column and of its currency's. */
export function moneyChoice(
  amount: ValueColumn | undefined,
  queue: Queue,
): { amount: string; currency: string } {
  return { amount: amount?.key ?? "", currency: (amount && currencyColumnFor(amount, queue))?.key ?? "" };
}

export class MoneyColumn {
  readonly label: string;
  readonly currencies: string[];
  readonly #amounts: Map<QueueEntry, Amount>;
  readonly #submissions: Map<string, QueueEntry[]>;

  /** A case's currency is all that its cell, `currencyColumn` and the heading say, so doubt keeps amounts apart. */
  constructor(entries: readonly QueueEntry[], column: ValueColumn, currencyColumn: ValueColumn | undefined) {
    const inHeading = CURRENCY_IN_LABEL.exec(column.label)?.[1];
    this.label = column.label;
    this.#submissions = groupBy(
      entries.filter(({ isCase }) => isCase),
      ({ subject }) => subject,
    );
    this.#amounts = new Map(
      [...amountsIn(entries, column)].map(([entry, { value, currency }]) => {
        const inColumn = currencyColumn && entry.values[currencyColumn.key]?.trim().toUpperCase();
        const stated = unique([inColumn, currency].filter(Boolean));
        return [entry, { value, currency: stated.join(" ") || (inHeading ?? "") }];
      }),
    );
    this.currencies = sortedUnique([...this.#amounts.values()].map(({ currency }) => currency));
  }

  amountOf(entry: QueueEntry): Amount | undefined {
    return this.#amounts.get(entry);
  }

  /** A case with several submissions counts once, and not at all if their amounts differ. */
  sumsOf(entries: readonly QueueEntry[]): Sums {
    const sums: Sums = { byCurrency: new Map(), leftOut: 0 };
    for (const subject of unique(entries.filter(({ isCase }) => isCase).map((entry) => entry.subject))) {
      const [amount, ...others] = (this.#submissions.get(subject) ?? []).flatMap(
        (entry) => this.amountOf(entry) ?? [],
      );
      if (
        !amount ||
        others.some(({ value, currency }) => currency !== amount.currency || !value.eq(amount.value))
      )
        sums.leftOut++;
      else sums.byCurrency.set(amount.currency, amount.value.plus(sums.byCurrency.get(amount.currency) ?? 0));
    }
    return sums;
  }
}
