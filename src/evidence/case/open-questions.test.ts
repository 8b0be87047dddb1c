import { describe, expect, test } from "vitest";
import { fixture, jsonFile, parseKeepingFloats, textOf } from "../../../fixtures/cases.ts";
import { dispute, disputes } from "../../../fixtures/disputes.ts";
import { filesAt } from "../../../fixtures/folders.ts";
import { findingsOf, resultOf } from "../../../fixtures/judge.ts";
import { draftOf, gistAfter, gistOf, resultOfDraft, sealDraft } from "../../../fixtures/resealed.ts";
import { outcomeOf, resultUnder, sealedCase } from "../../../fixtures/rule-cases.ts";
import { verify, writeReport } from "../../index.ts";
import { exitStatus } from "../../report/outcome.ts";

const EXIT_STATUS = { SUPPORTED: 0, REJECTED: 1, INCONCLUSIVE: 3 };

describe.each(["rules", "field/values"])("the vectors in %s", (folder) => {
  const runs = Object.entries(JSON.parse(textOf(fixture(`${folder}/runs.json`))));
  const reportOn = (line) => {
    const [evidence, ...flags] = line.split(" ");
    const files = flags.filter((word) => word.endsWith(".json")).map((name) => fixture(`${folder}/${name}`));
    const tables = flags.filter((word) => word.includes("=")).map((word) => word.split("="));
    return verify(filesAt(folder, evidence), {
      files,
      tables: Object.fromEntries(tables.map(([name, path]) => [name, fixture(`${folder}/${path}`)])),
    });
  };

  test.each(runs)("%s", async (_, run) => {
    const report = await reportOn(run.arguments);
    const { decision, reason_codes, notices } = run;
    expect(report.results[0]).toMatchObject({
      decision,
      reason_codes,
      notices: expect.arrayContaining(notices),
    });
    expect(exitStatus(report)).toBe(EXIT_STATUS[decision]);
  });
});

test.each([
  ["payload-overrides-answer", "Ask Example Review for a statement of which value holds."],
  ["task-refused", "Ask Example Review for the record of how the task ended"],
  ["empty-list", "Ask Example Insurer for the record in full"],
])("the result and the report on %s say whom to ask for what", async (name, asked) => {
  const evidence = filesAt("rules", `${name}/delivery`);
  const files = [`${name}/manifest`, "profile", "rulebook"].map((stem) => fixture(`rules/${stem}.json`));
  expect((await resultOf(evidence, { files })).open_questions[0].ask).toContain(asked);
  expect((await writeReport(evidence, { files })).html).toContain(asked);
});

const AUTH = "auth-decision";
const json = JSON.stringify;

/** Gives the authorization these Artifacts. `parts` makes those of each from the true answer. */
const answering =
  (...artifacts) =>
  (draft) => {
    const data = draft.data(AUTH);
    draft.task(AUTH).artifacts = artifacts.map((parts, index) => ({
      artifactId: `a${index}`,
      parts: parts(data),
    }));
  };
const denial = (data) => ({ ...data, decision: "DENIED" });
const asData = (data) => [{ data }];

describe("a rule reads every place", () => {
  test.each([
    ["a text Part", (data) => [{ text: json(data) }]],
    ["a fence", (data) => [{ text: `\`\`\`json\n${json(data, null, 2)}\n\`\`\`\n` }]],
    [
      "a text that was streamed in pieces",
      (data) =>
        json(data)
          .match(/.{1,9}/g)
          .map((text) => ({ text })),
    ],
    ["a Part after a summary", (data) => [{ text: "Here it is." }, { data: { pages: 1 } }, { data }]],
    ["two Parts", ({ decision, ...rest }) => [{ data: rest }, { data: { decision } }]],
  ])("an answer in %s", async (_, parts) => {
    const asDenial = (data) => parts(denial(data));
    expect(await gistAfter("lab/clean", answering(parts))).toBe("SUPPORTED");
    expect(
      await gistAfter(
        "lab/clean",
        answering(() => [{ text: "Done." }], parts),
      ),
    ).toBe("SUPPORTED");
    expect(await gistAfter("lab/clean", answering(asDenial))).toBe("REJECTED NOT_AUTHORIZED");
    expect(await gistAfter("lab/clean", answering(asData, asDenial))).toBe("INCONCLUSIVE VALUE_AMBIGUOUS");
  });

  test.each([
    [
      "a Message in place of a Task",
      (parts) => ({
        jsonrpc_response: { result: { message: { messageId: "m", parts } } },
        a2a_task_response: null,
      }),
    ],
    [
      "the last status message",
      (parts) => ({ a2a_task_response: { status: { state: "completed", message: { parts } } } }),
    ],
    [
      "the response's copy of the Task",
      (parts) => ({
        jsonrpc_response: { result: { status: { state: "completed" }, artifacts: [{ parts }] } },
      }),
    ],
  ])("a payload does not override a denial in %s", async (_, members) => {
    const gistWith = (change) =>
      gistAfter("lab/clean", (draft) => {
        draft.event(AUTH).payload = draft.data(AUTH);
        Object.assign(draft.exchange(AUTH), members(asData(change(draft.data(AUTH)))));
      });
    expect(await gistWith((data) => data)).toBe("SUPPORTED");
    expect(await gistWith(denial)).toBe("INCONCLUSIVE PAYLOAD_DIFFERS_FROM_ARTIFACT VALUE_AMBIGUOUS");
  });

  test("a payload may add, omit and respell", async () => {
    const draft = draftOf("lab/clean");
    const { lines, total } = draft.data("claim");
    draft.event("claim").payload = {
      lines: lines.map(({ cpt }) => ({ cpt: Number(cpt) })),
      total: `${total}0`,
      ours: 1,
    };
    expect(await resultOfDraft(draft)).toMatchObject({
      decision: "SUPPORTED",
      notices: expect.arrayContaining(["PAYLOAD_DIFFERS_FROM_ARTIFACT"]),
    });
  });

  test("an ambiguous value is given with both places, unless it is private", async () => {
    const draft = draftOf("lab/clean");
    answering(asData, (data) => asData({ ...denial(data), member_id: "M-SECRET" }))(draft);
    const result = await resultOfDraft(draft);
    const [ofMember, ofDecision] = findingsOf(result, "VALUE_AMBIGUOUS");
    expect(ofDecision.message).toBe(
      "The prior authorization's decision is “APPROVED” in Artifact 1, but “DENIED” in Artifact 2.",
    );
    expect(ofDecision.values.map(({ path }) => path.replace(/.*artifacts/, ""))).toEqual([
      "/0/parts/0/data/decision",
      "/1/parts/0/data/decision",
    ]);
    expect(ofMember.values.map(({ value }) => value)).toEqual(["(private)", "(private)"]);
    expect(json(result)).not.toMatch(/M-SECRET|M-4000137/);
    expect(result.open_questions).toEqual([
      {
        code: "VALUE_AMBIGUOUS",
        question: "The prior authorization states two values where a rule needs one.",
        ask: "Ask Example Review for a statement of which value holds.",
        from: ["Example Review"],
      },
    ]);
  });

  test("a shorter second list is ambiguous", async () => {
    const shorter = (draft) =>
      draft.task("claim").artifacts.push({ parts: asData({ lines: draft.data("claim").lines.slice(0, 4) }) });
    expect(await gistAfter("lab/denied", shorter)).toBe("INCONCLUSIVE VALUE_AMBIGUOUS");
  });

  test("an optional value is not absent when its content was withheld", async () => {
    const rulebook = {
      tables: { a: { type: "a", columns: { n: { path: "/data/n", as: "number", optional: true } } } },
      rules: [{ code: "R", title: "It is positive", each: "a", require: [["a.n", ">", { value: 0 }]] }],
    };
    const result = await resultUnder(
      rulebook,
      await sealedCase([{ event_id: "a1", event_type: "a", payload_sha256: "1".repeat(64) }]),
    );
    expect([result.decision, outcomeOf(result)]).toEqual(["INCONCLUSIVE", "NOT_PRESENT RULE_NOT_APPLIED:a1"]);
  });
});

describe("a task that did not complete", () => {
  const OPEN = "INCONCLUSIVE TASK_NOT_COMPLETED";
  const fail = (draft, id) => Object.assign(draft.task(id).status, { state: "TASK_STATE_FAILED" });

  test.each([
    ["failed", (draft) => fail(draft, AUTH)],
    ["is still working", (draft) => Object.assign(draft.task(AUTH).status, { state: "working" })],
    ["has no state", (draft) => delete draft.task(AUTH).status],
    [
      "failed, says the response",
      (draft) =>
        Object.assign(draft.exchange(AUTH), {
          jsonrpc_response: { result: { status: { state: "rejected" } } },
        }),
    ],
    ...[{ jsonrpc_response: { error: { code: -32603 } } }, {}].map((members) => [
      `has only a payload and ${json(members)}`,
      (draft) => {
        draft.event(AUTH).payload = draft.data(AUTH);
        Object.assign(draft.exchange(AUTH), { a2a_task_response: null, ...members });
      },
    ]),
  ])("is an open question when it %s", async (_, edit) => {
    expect(await gistAfter("lab/clean", edit)).toBe(OPEN);
  });

  test("is a plain notice when nothing needs its type", async () => {
    const draft = draftOf("lab/clean");
    fail(draft, "eligibility");
    expect(await resultOfDraft(draft)).toMatchObject({
      decision: "SUPPORTED",
      notices: expect.arrayContaining(["TASK_NOT_COMPLETED"]),
    });
    const rulebook = parseKeepingFloats(draft.rulebook);
    rulebook.tables.check = { type: "eligibility_check", columns: {} };
    rulebook.rules.push({ code: "UNCHECKED", title: "It was checked", each: "claim", with: "check" });
    expect(gistOf(await resultOfDraft({ ...draft, rulebook: jsonFile("rules.json", rulebook) }))).toBe(OPEN);
  });

  test.each([
    ["its own party retried it", "SUPPORTED", () => {}],
    ["it had no Artifact, and was retried", "SUPPORTED", (draft) => delete draft.task("first").artifacts],
    [
      "its party is spelled with a zero-width space",
      "SUPPORTED",
      (draft) => Object.assign(draft.event("first"), { organization: "Example Re\u200bview" }),
    ],
    [
      "another party followed it",
      OPEN,
      (draft) => Object.assign(draft.event(AUTH), { organization: "Example Clinic" }),
    ],
    ["the retry failed too", OPEN, (draft) => fail(draft, AUTH)],
    [
      "only a payload follows it",
      OPEN,
      (draft) => {
        draft.event(AUTH).payload = draft.data(AUTH);
        draft.exchanges.splice(draft.exchanges.indexOf(draft.exchange(AUTH)), 1);
      },
    ],
  ])("when %s: %s", async (_, gist, edit) => {
    const retried = (draft) => {
      draft.addBefore(AUTH, "first");
      fail(draft, "first");
      edit(draft);
    };
    expect(await gistAfter("lab/clean", retried)).toBe(gist);
  });

  test("is not the result that a line needs, though a task for another test follows it", async () => {
    const followed = (draft) => {
      fail(draft, "result-2");
      draft.event("result-1-amended").predecessor_event_ids.push("result-2");
    };
    expect(await gistAfter("lab/clean", followed)).toBe("REJECTED BILLED_WITHOUT_RESULT");
  });
});

describe("a rulebook", () => {
  const { files, manifest, profile, rulebook } = dispute("lab/clean");
  const reportWith = (members) =>
    verify(files, {
      files: [manifest, profile, jsonFile("rules.json", { ...parseKeepingFloats(rulebook), ...members })],
    });

  test("is not switched off by sealing under a built-in profile", async () => {
    const draft = draftOf("lab/denied");
    draft.event("claim").predecessor_event_ids.push("result-2");
    const sealed = await sealDraft({ ...draft, profile: "healthcare-claim" });
    const trust = { files: [sealed.manifest, profile, rulebook] };
    expect(gistOf(await resultOf(sealed.bundle, trust))).toBe("INCONCLUSIVE PROFILE_IN_DOUBT");
    expect(gistOf(await resultOf(sealed.bundle, { ...trust, profile: "healthcare-claim" }))).toBe(
      "SUPPORTED",
    );
  });

  test("leaves a case of another kind alone", async () => {
    const [bundle, own] = ["bundle", "manifest"].map((name) =>
      fixture(`case/paper/01-valid-claim.${name}.json`),
    );
    expect(gistOf(await resultOf(bundle, { files: [own, profile, rulebook] }))).toBe("SUPPORTED");
  });

  test("gets one note if it compares nothing, or names a type that nothing has", async () => {
    const notesWith = async (members) =>
      (await reportWith(members)).notes
        .filter(({ input }) => input === "rules.json")
        .map(({ message }) => message);
    expect(await notesWith({})).toEqual([]);
    expect(await notesWith({ rules: [], documents: [] })).toEqual([
      expect.stringContaining("compares nothing"),
    ]);
    const tables = { ...parseKeepingFloats(rulebook).tables, delay: { type: "dealy", columns: {} } };
    expect(await notesWith({ tables })).toEqual([expect.stringContaining("the type “dealy”")]);
  });
});

describe("the sample rulebook", () => {
  const rulebook = fixture("samples/rulebook.json");

  test.each(Object.entries(disputes).filter(([name]) => name.startsWith("lab/")))(
    "decides %s",
    async (name, expected) => {
      const { files, manifest, profile } = dispute(name);
      const { decision, reason_codes } = expected;
      expect(await resultOf(files, { files: [manifest, profile, rulebook] })).toMatchObject({
        decision,
        reason_codes,
      });
    },
  );

  test.each([
    [
      "an invoice that is filed twice",
      "REJECTED INVOICE_REPEATED",
      (draft) => {
        draft.addBefore("invoice", "again");
        draft.event("claim").predecessor_event_ids.push(draft.event("invoice").predecessor_event_ids.pop());
      },
    ],
    [
      "a negative line that offsets a raised one",
      "REJECTED NEGATIVE_LINE",
      (draft) => {
        const [first, second] = draft.data("claim").lines;
        [first.amount, second.amount] = [215.3, -100];
      },
    ],
    [
      "an authorization that the lab gave itself",
      "REJECTED AUTHORIZED_BY_ANOTHER",
      (draft) => Object.assign(draft.event("auth-decision"), { organization: "Example Lab" }),
    ],
    [
      "a follow-up test that rests on another test's result",
      "SUPPORTED",
      (draft) => {
        draft.event("result-3").predecessor_event_ids.push("result-2");
        draft.event("result-3").sequence++;
      },
    ],
    [
      "a corrected claim and invoice",
      "SUPPORTED",
      (draft) => {
        for (const id of ["invoice", "claim"]) {
          draft.addBefore(id, `wrong-${id}`);
          draft.data(`wrong-${id}`).total = 9999;
        }
      },
    ],
  ])("%s is %s", async (_, gist, edit) => {
    expect(await gistAfter("lab/clean", (draft) => edit(Object.assign(draft, { rulebook })))).toBe(gist);
  });

  test("flags an invoice that is filed in two cases", async () => {
    const both = ["lab/clean", "lab/billed-again"].map(dispute);
    const { results } = await verify(
      both.flatMap(({ files }) => files),
      { files: [both[0].profile, rulebook] },
    );
    expect(results[0].shared_codes).toContain("INVOICE_FILED_ELSEWHERE");
  });
});
