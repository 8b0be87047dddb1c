// A mask often meets a text that `truncate` or `quote` has already cut short.
import { expect, test } from "vitest";
import { detailsOf, resultOf } from "../../fixtures/judge.ts";
import { harOf, jwt, send, task } from "../../fixtures/traffic.ts";
import { MASK, maskText } from "../a2a/secrets.ts";
import { quote, shortHash, truncate } from "../base/text.ts";
import { shown } from "../evidence/task/read/located-json.ts";
import { conversationOf } from "../evidence/traffic/views/conversations.ts";
import { maskerFor } from "../evidence/traffic/views/masking.ts";
import { maskOf } from "../report/mask.ts";

const RANDOM = "x7Kq92mZp4Lw8Rt3";
const JWT = jwt("alice", { scope: "read ".repeat(500) });

/** What the mask leaves of the text, cut at each place, where that holds four characters of the secret in a row. */
function leaks(mask, text, secret) {
  const pieces = Array.from({ length: secret.length - 3 }, (_, at) => secret.slice(at, at + 4));
  return Array.from(text, (_, at) => mask(`Of “${truncate(text, at + 1)}”.`)).filter((masked) =>
    pieces.some((piece) => masked.includes(piece)),
  );
}

test.each([
  ["sent % today", jwt("alice")],
  ["https://%@db.example/claims", `svc1:${RANDOM}`],
  ["Use Bearer % for this", RANDOM],
  ["Authorization: Basic % was sent", Buffer.from("clinic:pässword").toString("base64")],
  ["https://app.example/done?code=%&state=1", RANDOM],
  ["https://app.example/#access_token=%&expires_in=60", RANDOM],
  ["token: %", RANDOM],
  ["api_key: % region: eu", RANDOM],
  ['password = "%", user = "u"', "it's correct horse battery"],
  ['{"credentials": {"value": "%"}, "b": 1}', RANDOM],
  ["-----BEGIN PRIVATE KEY-----%-----END PRIVATE KEY-----", RANDOM],
])("wherever %s is cut, the credential is masked by its shape", (around, secret) => {
  expect(leaks(maskText, around.replace("%", secret), secret)).toEqual([]);
});

test.each(["Basic metabolic…", "The secret: practice…", "https://lab.example/results/2026…", "Wait… 12…"])(
  "%s is left as it is",
  (text) => expect(maskText(text)).toBe(text),
);

test("wherever a text is cut, a credential from elsewhere in the capture is masked", async () => {
  const { audit } = await detailsOf(harOf([send(task("COMPLETED"), {}, { token: RANDOM })]));
  const mask = maskerFor(audit.traffic);
  expect(leaks(mask, `Call with ${RANDOM}. Then wait`, RANDOM)).toEqual([]);
  expect(mask("x7Kq92 and x7Kq93…")).toBe("x7Kq92 and x7Kq93…");
});

test.each(["Jane Doe-Müller", "M-20260412", `Fell from a ladder ${"and rolled ".repeat(9)}away`])(
  "wherever a text is cut, the private value %s is masked",
  (value) => {
    // A mask counts only letters and digits.
    const shows = (masked) => masked.replace(/[^\p{L}\d]/gu, "");
    const mask = maskOf(["Jane Dow", value, "Zoe Adams"]);
    expect(leaks((text) => shows(mask(text)), `😀 re ${value} (2)`, shows(value))).toEqual([]);
  },
);

test("the start of a private value is masked only where the text was cut", () => {
  const mask = maskOf(["Jane Doe", "abcd1234ff"]);
  expect(mask(quote(`${"-".repeat(73)}Jane Doe`))).toBe(`“${"-".repeat(73)}(private)…”`);
  for (const text of ["Jane Dix…", "Jane D", shortHash("abcd1234".repeat(8))]) expect(mask(text)).toBe(text);
});

test("a data part that is shortened shows no credential", async () => {
  const token = `FAKE-${"0a".repeat(200)}`;
  const parts = [{ data: { note: `${"and ".repeat(490)}${token}` } }];
  const { audit } = await detailsOf(harOf([send(task("COMPLETED"), { parts }, { token })]));
  const [part] = conversationOf(audit.traffic.calls[0], audit).turns[0].parts;
  expect(part.text).toContain(`and ${MASK}… (shortened`);
});

test("a long value of Task Evidence shows no credential", () => {
  expect(shown(`Refused ${JWT}`)).toBe(`Refused ${MASK}…`);
});

test("a value that a traffic finding quotes shows no credential", async () => {
  const { checks } = await resultOf(harOf([send(task("COMPLETED"), { contextId: JWT })]));
  expect(JSON.stringify(checks)).toContain(`The supplied context “${MASK}…”`);
  expect(JSON.stringify(checks)).not.toContain("eyJ");
});

test.each(["id", "contextId"])("a token that serves as a task's %s is not in the report", async (member) => {
  const token = jwt("alice");
  const calls = ["COMPLETED", "WORKING"].map((state) => send(task(state, { [member]: token })));
  const result = await resultOf(harOf(calls));
  expect(result.checks.flatMap(({ findings }) => findings)).not.toEqual([]);
  expect(result.traffic.tasks).toHaveLength(1);
  expect(JSON.stringify(result)).not.toContain(token.split(".")[1]);
});
