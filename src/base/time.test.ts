import { expect, test } from "vitest";
import { verify } from "../index.ts";
import { hasOffset, millisecondsOf, readTime } from "./time.ts";

test.each([
  "2026-04-17T09:30:00Z",
  "2026-04-17t09:30:00.000z",
  "2026-04-17 10:30:00+01:00",
  "2026-04-17T10:30:00+0100",
  "2026-04-17 10:30:00 +0100",
  "2026-04-17 10:30:00+01",
  "2026-04-17T04:00-05:30",
])("%s is one instant", (text) => {
  expect([millisecondsOf(text), hasOffset(text)]).toEqual([Date.UTC(2026, 3, 17, 9, 30), true]);
});

test.each([
  "2026-02-30",
  "2026-02-29T00:00:00Z",
  "2026-13-01",
  "2026-04-17T24:00:00Z",
  "2026-04-17T09:30:00+25:00",
  "2026-04-17T09:30:00+1",
  "2026-04-17T09",
  "17.04.2026",
])("%s is no time", (text) => {
  expect(readTime(text)).toBeUndefined();
});

test("a date is no instant, and its end is no offset", () => {
  expect([millisecondsOf("2026-04-17"), hasOffset("2026-04-17")]).toEqual([undefined, false]);
});

test("the reference time must be in the calendar", async () => {
  const { errors } = await verify([], { asOf: "2026-02-30T00:00:00Z" });
  expect(errors[0].message).toContain("“2026-02-30T00:00:00Z” is not a time in the calendar");
});
