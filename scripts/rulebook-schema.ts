// A rulebook's shape, for editors and for programs in other languages. The reader in src/trust/rulebook/
// also resolves names and checks types, which a schema cannot, and refuses the members of version 2 in a file of version 1.

import * as v from "valibot";
import { OPERATORS } from "../src/core/rules/rulebook.ts";
import { TIME_UNITS, VALUE_TYPES } from "../src/core/rules/values.ts";
import { RULEBOOK_FORMATS } from "../src/trust/rulebook/read.ts";

const text = v.pipe(v.string(), v.nonEmpty());
const matching = (pattern: RegExp): v.GenericSchema<string> => v.pipe(v.string(), v.regex(pattern));
const someOf = (item: v.GenericSchema): v.GenericSchema => v.pipe(v.array(item), v.minLength(1));
const pairOf = (item: v.GenericSchema): v.GenericSchema => v.strictTuple([item, item]);
const pathFrom = (roots: string): v.GenericSchema => matching(new RegExp(`^/(${roots})(/([^~]|~[01])*)?$`));
const flag = v.optional(v.boolean());

const tableName = matching(/^[^.]+$/);
const columnName = matching(/^[^.]+\./);

const constant = v.union([v.string(), v.number(), v.boolean()]);

const ofAnyColumn = {
  label: v.optional(text),
  as: v.optional(v.picklist(VALUE_TYPES)),
  unit: v.optional(v.picklist(TIME_UNITS)),
  default: v.optional(constant),
  optional: flag,
  private: flag,
};

const table = v.union([
  v.strictObject({
    label: v.optional(text),
    type: text,
    artifact: v.optional(text),
    each: v.optional(pathFrom("event|data")),
    latest: v.optional(v.union([v.boolean(), someOf(text)])),
    may_be_empty: flag,
    columns: v.record(
      v.string(),
      v.strictObject({ path: v.union([pathFrom("event|data|item"), v.literal("/party")]), ...ofAnyColumn }),
    ),
  }),
  v.strictObject({
    label: v.optional(text),
    reference: matching(/^[^=]+$/),
    columns: v.record(v.string(), v.strictObject({ heading: text, ...ofAnyColumn })),
  }),
]);

const operand: v.GenericSchema = v.lazy(() => operandSchema);

export const operandSchema: v.GenericSchema = v.union([
  columnName,
  v.strictObject({ value: v.union([constant, someOf(constant)]) }),
  v.strictObject({ count: tableName }),
  ...["sum", "min", "max"].map((name) => v.strictObject({ [name]: columnName })),
  ...["plus", "minus", "times", "days"].map((name) => v.strictObject({ [name]: pairOf(operand) })),
]);

const comparison = [operand, v.picklist(OPERATORS), operand];
const tolerance = v.union([v.pipe(v.number(), v.minValue(0)), matching(/^\d+(\.\d+)?$/)]);
const conditions = v.optional(
  v.array(v.union([v.strictTuple(comparison), v.strictTuple([...comparison, tolerance])])),
);

const heading = { code: matching(/^[A-Z0-9_]+$/), title: text, ask: v.optional(text) };

const ofEach = {
  ...heading,
  each: tableName,
  when: conditions,
  on: v.optional(v.array(pairOf(columnName))),
  where: conditions,
  require: conditions,
};

const rule = v.union([
  v.strictObject({ ...heading, same: someOf(columnName) }),
  v.strictObject({ ...heading, unique: someOf(columnName), across: v.optional(v.literal("cases")) }),
  v.strictObject({ ...ofEach, with: v.optional(tableName) }),
  v.strictObject({ ...ofEach, without: tableName }),
]);

export const rulebookSchema: v.GenericSchema = v.strictObject({
  $schema: v.optional(text),
  format: v.picklist(RULEBOOK_FORMATS),
  id: text,
  version: text,
  title: v.optional(text),
  profiles: v.optional(someOf(text)),
  utc_offset: v.optional(matching(/^([Zz]|[+-]([01]\d|2[0-3]):[0-5]\d)$/)),
  labels: v.optional(v.record(v.string(), text)),
  summary: v.optional(v.array(columnName)),
  tables: v.record(tableName, table),
  documents: v.optional(v.array(v.strictObject({ name: columnName, sha256: columnName }))),
  rules: v.array(rule),
});
