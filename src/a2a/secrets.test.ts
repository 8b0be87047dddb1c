import { expect, test } from "vitest";
import { parseJson } from "../json/read.ts";
import { jsonLine } from "../json/write.ts";
import {
  credentialsIn,
  holdsSecret,
  MASK,
  maskText,
  maskValue,
  secretsIn,
  withoutSecrets,
} from "./secrets.ts";

const nodeOf = (value) => parseJson(JSON.stringify(value));
const stored = (value) => JSON.parse(jsonLine(withoutSecrets(nodeOf(value)).value));
const GONE = "[redacted]";
const RANDOM = "x7Kq92mZp4Lw8Rt3";

test.each([
  "secret_key",
  "aws_secret_access_key",
  "github_token",
  "X-User-Token",
  "pwd",
  "db_password",
  "jwt",
  "tokens",
  "Authorization",
  "Proxy-Authorization",
  "X-Forwarded-Authorization",
])("%s is a credential, with all below it", (name) => {
  expect(stored({ [name]: "s" })).toEqual({ [name]: GONE });
  expect(stored({ [name]: [{ a: { b: "s" } }, "s"], kept: "s" })).toEqual({
    [name]: [{ a: { b: GONE } }, GONE],
    kept: "s",
  });
  expect(maskValue([name, 0], "s")).toBe(MASK);
});

test.each([
  "pageToken",
  "next_page_token",
  "continuationToken",
  "max_tokens",
  "tokenUrl",
  "token_type",
  "insurance_authorization",
  "priorAuthorization",
])("%s is none", (name) => {
  const record = { [name]: "PA-2026-0412" };
  expect(stored(record)).toEqual(record);
  expect(holdsSecret(nodeOf(record))).toBe(false);
});

test("the value decides where the name does not", () => {
  expect(stored({ upstream_authorization: "Token abc12345", tokens: { input: 7 }, password: 1234 })).toEqual({
    upstream_authorization: GONE,
    tokens: { input: 7 },
    password: GONE,
  });
});

test.each([
  "PA-2026-0412",
  "A123456789",
  { number: "PA 2026/0412", status: "approved", by: "Dr. Müller", until: "2026-04-01T10:00:00Z" },
])("the approval %j under authorization is shown, recorded and taken for no credential", (authorization) => {
  expect(stored({ authorization })).toEqual({ authorization });
  expect(holdsSecret(nodeOf({ authorization }))).toBe(false);
  expect(secretsIn(nodeOf({ authorization }))).toEqual([]);
});

test.each([
  (secret = "Bearer ABC123") => ({ authorization: secret }),
  (secret = RANDOM) => ({ authorization: secret }),
  (secret = "s3cret") => ({ authorization: secret }),
  (secret = "3F2504E0-4F89-11D3-9A0C-0305E82C3301") => ({ authorization: secret }),
  (secret = "ABC123") => ({ headers: { authorization: secret } }),
  (secret = "ABC123") => ({ authorization: { token: secret } }),
  (secret = "ABC123") => ({ credentials: { authorization: secret } }),
])("a credential under authorization is still one: %#", (record) => {
  expect(stored(record())).toEqual(record(GONE));
  expect(holdsSecret(nodeOf(record()))).toBe(true);
});

const quoted = (value) => JSON.stringify(value);

test.each(
  [
    (secret) => quoted({ access_token: secret, scope: "read" }),
    (secret) =>
      `The server said: ${JSON.stringify({ a: { credentials: { value: secret } }, b: "c" }, null, 1)}.`,
    (secret) => quoted({ body: quoted({ tokens: [secret, secret], n: "1" }) }),
    (secret) => quoted([{ name: "Cookie", value: secret }]),
    (secret) => `{'password': '${secret}', 'user': 'u'}`,
    (secret) => `{"access_token": "${secret}`,
    (secret) => `Bearer ${secret}`,
    (secret) => `Use Bearer ${secret} for this`,
    (secret) => `https://app.example/done?code=${secret}&state=1`,
    (secret) => `https://app.example/oauth/callback?code=${secret}`,
    (secret) => `https://app.example/#access_token=${secret}&expires_in=60`,
    (secret) => `https://app.example/?pageToken=abc&jwt=${secret}`,
    (secret) => `Log in with password=${secret} and retry`,
    (secret) => `api_key: ${secret}\nregion: eu`,
    (secret) => `My API key: ${secret}.`,
    (secret) => `export DB_PASSWORD="${secret}"`,
    (secret) => `x-auth-token: ${secret}`,
    (secret) => `token: ${secret}`,
  ].map((around) => [around(RANDOM), around]),
)("only the credential is taken out of %s", (text, around) => {
  expect(stored(text)).toBe(around(GONE));
  expect(maskText(text)).toBe(around(MASK));
  expect(secretsIn(nodeOf(text))).toContain(RANDOM);
});

test.each([
  [`Basic ${btoa("user:pass")}`, `Basic ${GONE}`],
  [`It sent Basic ${btoa("jürgen:paßwort")} twice`, `It sent Basic ${GONE} twice`],
  ["password: hunter", `password: ${GONE}`],
  ["password = 'two words', user = 'u'", `password = '${GONE}', user = 'u'`],
  ["Password=a;b,c!;Server=db", `Password=${GONE};Server=db`],
  ["(passphrase=1234)", `(passphrase=${GONE})`],
  ["curl -H 'Authorization: Bearer opaque'", `curl -H 'Authorization: Bearer ${GONE}'`],
  [quoted({ pwd: 'a"b\\', user: "u" }), quoted({ pwd: GONE, user: "u" })],
  [quoted([quoted({ pwd: 'a"b\\', user: "u" })]), quoted([quoted({ pwd: GONE, user: "u" })])],
])("%s is stored as %s", (text, expected) => {
  expect(stored(text)).toBe(expected);
});

test.each([
  "https://fhir.example/Observation?code=4548-4",
  "https://fhir.example/Observation?code=http://loinc.org|4548-4&state=CA",
  "https://shop.example/offer?code=SPRING2026&sortKey=price",
  "Basic metabolic panel",
  "Basic Optimization",
  "Basic Metabolic2000 panel",
  "Basic electrolytes/glucose",
  "pay to bearer 2026-04-01",
  "Bearer 2026-04-01",
  "payable to bearer INV-2026-0412.",
  "Bearer responsibilities apply",
  "Credentials: MD, PhD",
  "Prior authorization: PA-2026-0412",
  "max_tokens=500, tokens=12, pageToken=abc",
  "The secret: practice. Key: C minor",
  "Choose a new password:\nThen sign in",
  "QUJD/xpwd==",
  quoted({ pageToken: "abc", tokens: 12, note: "token" }),
])("%s is business data", (text) => {
  expect(stored(text)).toBe(text);
  expect(secretsIn(nodeOf(text))).toEqual([]);
});

test("each redaction is given by its path, and a second pass finds none", () => {
  const record = {
    parts: [{ data: { credentials: "MD, PhD" } }, { text: "password=x" }],
    h: { name: "Cookie", value: "c" },
  };
  const { value, paths } = withoutSecrets(nodeOf(record));
  expect(paths).toEqual([
    ["parts", 0, "data", "credentials"],
    ["parts", 1, "text"],
    ["h", "value"],
  ]);
  expect(withoutSecrets(parseJson(jsonLine(value))).paths).toEqual([]);
});

test("a view still hides a short bearer token", () => {
  expect(maskText("use bearer abc123 here")).toBe(`use bearer ${MASK} here`);
});

test("words near a credential are not taken for one", () => {
  const record = { credentials: { type: "oauth", value: "s3cret" }, tokens: ["the", RANDOM], pwd: "/home/a" };
  expect(secretsIn(nodeOf(record))).toEqual(["s3cret", RANDOM]);
  expect(
    credentialsIn([
      ["x-csrf-token", "a"],
      ["cookie", "b"],
      ["pageToken", "c"],
      ["x-user-token", "d"],
    ]),
  ).toEqual(["d", "b", "a"]);
});

test.each([
  "\\",
  '"token":',
  '"token":[',
  "?code=",
  "Bearer ",
  '"a" ',
  "authorization:",
  "token:",
  "pwd='",
  "a-",
])("a long run of %s is read in linear time", (piece) => {
  const started = performance.now();
  maskText(`"a":=${piece.repeat(100_000)}`);
  expect(performance.now() - started).toBeLessThan(5000);
});
