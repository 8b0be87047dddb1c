// A rulebook's shape, for editors and for programs in other languages. The reader in src/trust/rulebook/
// also resolves names and checks types, which a schema cannot.
import * as v from "valibot";
import { OPERATORS } from "../src/core/rules/rulebook.ts";
import { RULEBOOK_FORMAT } from "../src/trust/rulebook/read.ts";

const text = v.pipe(v.string(), v.nonEmpty());
const matching = (pattern: RegExp): v.GenericSchema<string> => v.pipe(v.string(), v.regex(pattern));
const someOf = (item: v.GenericSchema): v.GenericSchema => v.pipe(v.array(item), v.minLength(1));
const pairOf = (item: v.GenericSchema): v.GenericSchema => v.strictTuple([item, item]);
const pathFrom = (roots: string): v.GenericSchema => matching(new RegExp(`^/(${roots})(/([^~]|~[01])*)?$`));
const flag = v.optional(v.boolean());

const tableName = matching(/^[^.]+$/);
const columnName = matching(/^[^.]+\./);

const table = v.strictObject({
  label: v.optional(text),
  type: text,
  each: v.optional(pathFrom("event|data")),
  latest: flag,
  columns: v.record(
    v.string(),
    v.strictObject({
      path: pathFrom("event|data|item"),
      label: v.optional(text),
      as: v.optional(v.picklist(["text", "number", "time"])),
      optional: flag,
      private: flag,
    }),
  ),
});

const constant = v.union([v.string(), v.number(), v.boolean()]);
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

const rule = v.union([
  v.strictObject({ ...heading, same: someOf(columnName) }),
  v.strictObject({ ...heading, unique: someOf(columnName), across: v.optional(v.literal("cases")) }),
  v.strictObject({
    ...heading,
    each: tableName,
    when: conditions,
    with: v.optional(tableName),
    on: v.optional(v.array(pairOf(columnName))),
    require: conditions,
  }),
]);

export const rulebookSchema: v.GenericSchema = v.strictObject({
  $schema: v.optional(text),
  format: v.literal(RULEBOOK_FORMAT),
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
