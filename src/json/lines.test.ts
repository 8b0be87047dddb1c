import { expect, test, vi } from "vitest";
import { toUtf8 } from "../base/text.ts";
import { KeyTable } from "./key-table.ts";
import { jsonLines, refuseMistypedLines } from "./lines.ts";

test("the search for a mistyped line reads each torn line once, without the lines before it", () => {
  const bytes = toUtf8(`{"whole":true}\n${'{"torn":{}\n'.repeat(2000)}{"mistyped" true}\n`);
  const lines = jsonLines(bytes, () => true);
  // Every parse asks for a key table, and says how many bytes it will read.
  const parse = vi.spyOn(KeyTable, "forDocument");
  expect(() => refuseMistypedLines(bytes, lines)).toThrow("line 2002");
  expect(parse).toHaveBeenCalledTimes(2002);
  expect(parse.mock.calls.reduce((sum, [size]) => sum + size, 0)).toBeLessThan(2 * bytes.length);
});
