import fc from "fast-check";
import { expect, test } from "vitest";
import { toUtf8 } from "../base/text.ts";
import { PieceReader } from "./pieces.ts";

function reading() {
  const pieces = [];
  const take = (piece) => pieces.push(typeof piece === "string" ? piece : piece.toPlain());
  return { pieces, reader: new PieceReader(take, false) };
}

const [A, B] = [{ a: "é" }, { b: 2 }];

test.each([
  ['data: {"a":"é"}\n\ndata: {"b":2}\n\n', [A, B]],
  ['\ufeffx-trace: 1\r\n: ping\r\n\r\ndata:{"a":\r\nid: 1\r\ndata: "é"}\r\n\r\ndata: [DONE]\r\n\r\n', [A]],
  ['event: e\rdata: {"a":"é"}\r\rdata: {"b":2}', [A, B]],
  ['data: {"a":"é"}\n\ndata: {"b"', [A, '{"b"']],
  ['{"a":"é"}\r\n\r\n{"b":2}\n', [A, B]],
  [' \n {\r\n  "a": "é"\r\n}\n', [A]],
  ["<html>data: 1</html>", []],
])("%j gives the same pieces however it is cut", (text, expected) => {
  const bytes = toUtf8(text);
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(bytes.length)), (cuts) => {
      const { pieces, reader } = reading();
      const places = [0, ...cuts.sort((a, b) => a - b)];
      for (const [index, start] of places.entries()) reader.read(bytes.subarray(start, places[index + 1]));
      reader.end();
      expect(pieces).toEqual(expected);
    }),
  );
});

test.each([
  ["data: 1\n\n", "data: 2\nid: 1\n"],
  ["data: 1\r\n\r\n: ping\r\n", "da"],
  ["  ", '{\n"a": 1}\n'],
  ['{"a":1}\n', '{"a":2}'],
])("after %j, only %j is pending", (done, pending) => {
  const { reader } = reading();
  reader.read(toUtf8(done + pending));
  expect(reader.pending).toBe(pending.length);
});
