// `caseverify stamp`, against `openssl ts` on loopback and against servers there that misbehave.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { AsnConvert } from "@peculiar/asn1-schema";
import { TimeStampReq } from "@peculiar/asn1-tsp";
import { expect, onTestFinished, test } from "vitest";
import {
  ISSUER,
  issue,
  newAuthority,
  newKey,
  openssl,
  reply,
  startAuthority,
} from "../../fixtures/authority.js";
import { textFile } from "../../fixtures/cases.ts";
import { runIn } from "../../fixtures/command-line.ts";
import { serving } from "../../fixtures/live.ts";
import { folderWith } from "../../fixtures/outside.ts";
import { CLI, caseverify } from "../support/command.ts";

const twoFiles = () => folderWith(textFile("a.csv", "one"), textFile("b.csv", "two"));
const tokensIn = (folder) => readdirSync(folder).filter((name) => !name.endsWith(".csv"));

/** In a process of its own, for what Node reads at its start. It does not block this thread, whose servers answer it. */
const stampWith = (env, folder, ...args) =>
  new Promise((resolve) =>
    execFile(
      process.execPath,
      [CLI, "stamp", ...args],
      { cwd: folder, env: { ...process.env, ...env } },
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );
const stamp = (folder, ...args) => runIn(folder, "stamp", ...args);

/** `respond` may ask for an honest answer, to the request with some members changed and under other settings. */
async function authorityThat(respond, newServer = createServer) {
  const dir = folderWith();
  newAuthority(dir);
  const requests = [];
  const server = newServer(async (request, response) => {
    const asked = AsnConvert.parse(await buffer(request), TimeStampReq);
    requests.push({ asked, headers: request.headers });
    const answer = (members = {}, settings = {}) =>
      reply(
        dir,
        Buffer.from(AsnConvert.serialize(new TimeStampReq({ ...asked, ...members }))),
        "signer",
        settings,
      );
    respond(response, answer, requests);
  });
  return { url: await serving(server), requests };
}

const honest = (response, answer) => response.end(answer());

test("saves a token beside each file, which OpenSSL accepts", async () => {
  const { url, certificatePath, close } = await startAuthority(folderWith());
  onTestFinished(close);
  const folder = twoFiles();
  const { status, stdout } = caseverify(["stamp", "a.csv", "b.csv", "--authority", url], folder);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^([ab]\.csv\.tsr {2}\d{4}-[\d-]+T[\d:]+Z {2}“Time-Stamps, Example”\n){2}$/);
  expect(tokensIn(folder)).toEqual(["a.csv.tsr", "b.csv.tsr"]);
  writeFileSync(join(folder, "root.pem"), readFileSync(certificatePath));
  for (const name of ["a.csv", "b.csv"])
    expect(`${openssl(folder, `ts -verify -data ${name} -in ${name}.tsr -CAfile root.pem`)}`).toContain("OK");
});

test("each request has its own nonce, and a password in the address is sent but not shown", async () => {
  const { url, requests } = await authorityThat((response, answer, { length }) =>
    length < 3 ? honest(response, answer) : response.destroy(),
  );
  const address = url.replace("//", "//me:secret@");
  expect((await stamp(twoFiles(), "a.csv", "b.csv", "--authority", address)).status).toBe(0);
  expect(new Set(requests.map(({ asked }) => Buffer.from(asked.nonce).toString("hex"))).size).toBe(2);
  expect(requests[0].headers.authorization).toBe(`Basic ${btoa("me:secret")}`);
  const { stderr } = await stamp(twoFiles(), "a.csv", "--authority", address);
  expect(stderr).toContain(`the connection to ${url} failed`);
  expect(stderr).not.toContain("secret");
});

/** An honest authority behind TLS, with a certificate for `name`. `trusting` is the environment that trusts its issuer. */
async function secureAuthority(name, dates = {}) {
  const dir = folderWith();
  for (const key of ["office", "server"]) newKey(dir, key);
  issue(dir, "office", ISSUER);
  issue(dir, "server", [`subjectAltName=${name}`], { issuer: "office", ...dates });
  const [key, cert] = ["server.key", "server.pem"].map((file) => readFileSync(join(dir, file)));
  const { url, requests } = await authorityThat(honest, (handler) =>
    createSecureServer({ key, cert }, handler),
  );
  return {
    url: url.replace("http:", "https:"),
    requests,
    trusting: { NODE_EXTRA_CA_CERTS: join(dir, "office.pem") },
  };
}

test("stamps over HTTPS, where NODE_EXTRA_CA_CERTS names the server's issuer", async () => {
  const [{ url, requests, trusting }, folder] = [await secureAuthority("IP:127.0.0.1"), twoFiles()];
  const { status, stdout, stderr } = await stampWith(trusting, folder, "a.csv", "b.csv", "--authority", url);
  expect([status, stderr, tokensIn(folder), requests.length]).toEqual([0, "", ["a.csv.tsr", "b.csv.tsr"], 2]);
  expect(stdout).toContain("“Time-Stamps, Example”");
});

test.each([
  ["is from an unknown issuer", "IP:127.0.0.1", {}, false, "unable to verify"],
  ["is for another host", "DNS:tsa.example", {}, true, "does not match"],
  ["has expired", "IP:127.0.0.1", { to: 2001 }, true, "has expired"],
])("sends nothing to a server whose certificate %s", async (_, name, dates, isIssuerKnown, cause) => {
  const [{ url, requests, trusting }, folder] = [await secureAuthority(name, dates), twoFiles()];
  const { status, stderr } = await stampWith(
    isIssuerKnown ? trusting : {},
    folder,
    "a.csv",
    "--authority",
    url,
  );
  expect(stderr).toContain(`Error: a.csv: It was not stamped: the certificate of ${url} is not trusted (`);
  expect(stderr).toContain(cause);
  expect(stderr).toContain("NODE_EXTRA_CA_CERTS");
  expect([status, tokensIn(folder), requests]).toEqual([2, [], []]);
});

function endless(response) {
  const more = () => response.write(Buffer.alloc(1 << 16), (error) => error || more());
  more();
}

function otherImprint(response, answer, [{ asked }]) {
  new Uint8Array(asked.messageImprint.hashedMessage.buffer)[0] ^= 1;
  response.end(answer());
}

function badSignature(response, answer) {
  const token = answer();
  response.end(token.with(-1, token.at(-1) ^ 1));
}

test.each([
  [
    "refuses",
    (response, answer) => response.end(answer({}, { digests: "sha512" })),
    "refused: “Message digest algorithm",
  ],
  ["fails", (response) => response.writeHead(503).end(), "HTTP status 503"],
  ["redirects", (response) => response.writeHead(307, { location: "/other" }).end(), "redirects to “/other”"],
  ["sends a page", (response) => response.end("<html>Welcome</html>"), "the answer is not a time-stamp"],
  ["sends nothing", (response) => response.end(), "the answer is not a time-stamp"],
  ["never stops", endless, "longer than 1,048,576 bytes"],
  ["breaks off", (response) => response.write("0", () => response.destroy()), "the connection to"],
  ["stamps something else", otherImprint, "the answer is about another file"],
  [
    "gives another nonce",
    (response, answer) => response.end(answer({ nonce: Uint8Array.of(7).buffer })),
    "nonce",
  ],
  ["gives no nonce", (response, answer) => response.end(answer({ nonce: undefined })), "nonce"],
  ["signs badly", badSignature, "Its signature does not verify"],
  ["signs with SHA-1", (response, answer) => response.end(answer({}, { signer_digest: "sha1" })), "SHA-1"],
])("an authority that %s", async (_, respond, message) => {
  const [{ url, requests }, folder] = [await authorityThat(respond), twoFiles()];
  const { status, stderr } = await stamp(folder, "a.csv", "b.csv", "--authority", url);
  expect(stderr).toMatch(/^Error: a\.csv: It was not stamped: .*\n$/);
  expect(stderr).toContain(message);
  expect([status, tokensIn(folder), requests.length]).toEqual([2, [], 1]);
});

test.each([
  ["before its answer", () => {}],
  ["within its answer", (response) => response.write("0")],
])("an authority that hangs %s", async (_, respond) => {
  const [{ url }, folder] = [await authorityThat(respond), twoFiles()];
  const { status, stderr } = await stamp(folder, "a.csv", "--authority", url, "--timeout", "0.5");
  expect(stderr).toContain("gave no whole answer within 0.5 seconds");
  expect([status, tokensIn(folder)]).toEqual([2, []]);
});

test("an authority that has stopped", async () => {
  const server = createServer();
  const url = await serving(server);
  await once(server.close(), "close");
  const { status, stderr } = await stamp(twoFiles(), "a.csv", "--authority", url);
  expect([status, stderr]).toEqual([2, expect.stringContaining("ECONNREFUSED")]);
});

test("a failure keeps the tokens before it", async () => {
  const { url } = await authorityThat((response, answer, { length }) =>
    response.end(length === 1 ? answer() : ""),
  );
  const folder = twoFiles();
  const { status, stdout, stderr } = await stamp(folder, "a.csv", "b.csv", "--authority", url);
  expect([status, tokensIn(folder)]).toEqual([2, ["a.csv.tsr"]]);
  expect(stdout + stderr).toMatch(/^a\.csv\.tsr .*\nError: b\.csv: /);
});

test("a token without its certificate is saved, and said to be unchecked", async () => {
  const { url } = await authorityThat((response, answer) => response.end(answer({ certReq: false })));
  const { status, stdout } = await stamp(twoFiles(), "a.csv", "--authority", url);
  expect([status, stdout]).toEqual([0, expect.stringContaining("unchecked")]);
});

test("a mistake is found before anything is sent or overwritten", async () => {
  const [{ url, requests }, folder] = [await authorityThat(honest), twoFiles()];
  writeFileSync(join(folder, "b.csv.tsr"), "earlier");
  for (const [args, message] of [
    [["a.csv"], "--authority URL"],
    [["--authority", url], "Name the files"],
    [["a.csv", "--authority", "authority"], "begins with https://"],
    [["a.csv", "--authority", url, "--timeout", "soon"], "--timeout takes"],
    [["a.csv", "b.csv", "--authority", url], "b.csv.tsr: It already exists"],
    [["a.csv", "c.csv", "--authority", url], "c.csv: It was not stamped: there is no such file"],
    [["a.csv", ".", "--authority", url], "it is a folder"],
  ])
    expect(await stamp(folder, ...args)).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  expect([requests, tokensIn(folder)]).toEqual([[], ["b.csv.tsr"]]);
  expect(readFileSync(join(folder, "b.csv.tsr"), "utf8")).toBe("earlier");
});
