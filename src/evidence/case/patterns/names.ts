// What the name of a value hints at. A hint ranks a pattern or spares it a test, and never makes one.

interface Named {
  label: string;
}

function hint(words: string): (named: Named) => boolean {
  const pattern = new RegExp(`\\b(${words})\\b`, "i");
  return ({ label }) => pattern.test(label);
}

const UPPER =
  "max|maximum|limit|cap|ceiling|budget|allowance|allowed|approved|authori[sz]ed|capacity|insured|threshold|exceed|cover(age)?$|coverage amount";
const LOWER = "min|minimum|floor";
const MONEY = "amount|total|price|cost|charge|fee|sum|net|gross|paid|payable|payout|value|rate";

type Hint = ReturnType<typeof hint>;

export const isUpperLimit: Hint = hint(UPPER);
export const isLowerLimit: Hint = hint(`^(${LOWER})|minimum`);
export const isTotal: Hint = hint("total|gross|due|payable|balance");
export const isMoney: Hint = hint(MONEY);
export const isCurrency: Hint = hint("currency|CCY");
export const isMeasure: Hint = hint(
  "kg|km|lbs?|weight|miles|hours?|days?|nights?|minutes|count|quantity|qty|units|temp|temperature|pct|percent",
);
/** A sum of these means nothing. */
export const isPerUnit: Hint = hint("unit (price|cost)|rate|per|pct|percent|temp|temperature");
export const isIdentifier: Hint = hint("(id|no|nr|number|code|ref|reference|sku|account|zip|postcode)$");
/** Two records may each have one, and mean different things by it. */
export const isGeneric: Hint = hint("status|state|type|kind|note|text|comment|reason|version|result|name");
export const isBill: Hint = hint("invoice|bill|claim|charge");
export const isValidity: Hint = hint("valid|cover|coverage|effective|authori[sz]ed");
export const isStart: Hint = hint(
  "from|since|starts?|begins?|commenc[a-z]*|inception|first day|effective|check ?in|not before|earliest",
);
export const isEnd: Hint = hint(
  "to|until|through|ends?|expir[a-z]*|terminat[a-z]*|last day|check ?out|not after|latest|deadline",
);
/** Paperwork may well be done outside the period that it is about. */
export const isPaperwork: Hint = hint(
  "issued?|invoiced?|billed|paid|payment|report(ed)?|created|filed|submitted|signed|due|birth",
);

const UNTELLING = new RegExp(`^(${UPPER}|${LOWER}|${MONEY}|of|per|id|no|number|code)$`);

function tellingWords({ label }: Named): string[] {
  const words = label.toLowerCase().split(" ");
  return words.filter((word) => word.length > 1 && !UNTELLING.test(word)).map((word) => word.slice(0, 4));
}

/** "Member ID" is, and "ID" is not. */
export function isTelling(named: Named): boolean {
  return tellingWords(named).length > 0;
}

/** As "Max weight" and "Gross weight" do. */
export function shareWord(a: Named, b: Named): boolean {
  return tellingWords(a).some((word) => tellingWords(b).includes(word));
}

/** "Member ID" is also the name in "Patient member ID". */
export function haveOneName(a: Named, b: Named): boolean {
  const [one, other] = [` ${a.label.toLowerCase()}`, ` ${b.label.toLowerCase()}`];
  return one === other || (shareWord(a, b) && (one.endsWith(other) || other.endsWith(one)));
}
