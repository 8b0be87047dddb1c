// The page where things are blocked or go wrong.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import { bundleFile, manifestFile } from "../../fixtures/cases.ts";
import { largeCase } from "../../fixtures/large-case.ts";
import { expect, PAGE_URL, test, testInOwnPage } from "../support/page-test.ts";
import { showPane } from "../support/panes.ts";

const VALID = "more/valid-bound";

async function reopenWith(page, script) {
  await page.addInitScript(script);
  await page.goto(PAGE_URL);
}

/** Opens a copy of the page whose packed script has been changed. */
async function openChanged(page, change) {
  const html = readFileSync(new URL(PAGE_URL), "utf8").replace(/(?<=id="packed-script">)[^<]+/, (base64) =>
    change(Buffer.from(base64, "base64")).toString("base64"),
  );
  const path = test.info().outputPath("index.html");
  writeFileSync(path, html);
  await page.goto(pathToFileURL(path).href);
}

async function selfTest(workbench, page) {
  await workbench.menu("Tools", "About and self-test");
  await workbench.press("Run the self-test");
  await expect(page.getByTestId("self-test")).toContainText(/All \d{3} vectors passed/, { timeout: 90_000 });
  return page.getByTestId("self-test");
}

test("the self-test passes, and the page carries its build id and licences", async ({ workbench, page }) => {
  await expect(await selfTest(workbench, page)).toContainText(
    "Workers are in use, and WebAssembly is in use",
  );
  await page.getByText("Licences").click();
  await expect(page.getByRole("region", { name: "Licences" })).toContainText(
    /cytoscape[\s\S]*Permission is hereby granted/,
  );
  await workbench.expectAccessible("about");
  const [, build] = /build (\w{12})/.exec(await page.getByRole("dialog").textContent());
  await page.keyboard.press("Escape");
  await workbench.openVector(VALID);
  expect(await workbench.exportReport()).toContain(build);
});

testInOwnPage("the self-test fails in a browser that computes wrongly", async ({ workbench, page }) => {
  await reopenWith(page, () => {
    window.Worker = undefined;
    crypto.subtle.verify = async () => true;
  });
  await workbench.menu("Tools", "About and self-test");
  await workbench.press("Run the self-test");
  await expect(page.getByTestId("self-test")).toContainText("Do not decide anything", { timeout: 90_000 });
});

testInOwnPage(
  "with workers and WebAssembly blocked, everything gives the same results",
  async ({ workbench, page }) => {
    await reopenWith(page, () => {
      window.WebAssembly = undefined;
      window.Worker = class {
        constructor() {
          throw new DOMException("Blocked by policy", "SecurityError");
        }
      };
    });
    const { bundle, manifest } = largeCase(2500);
    await workbench.open(bundle, manifest);
    await expect(workbench.decision).toHaveText("SUPPORTED");
    await workbench.menu("Samples", "Payload tampering");
    await workbench.drawn("node.failure").toHaveLength(1);
    expect(await workbench.exportReport()).toContain("EVENT_COMMITMENT_MISMATCH");
    await expect(await selfTest(workbench, page)).toContainText(
      "Workers are blocked, and WebAssembly is blocked",
    );
  },
);

testInOwnPage("a worker that fails as it loads is done without", async ({ workbench, page }) => {
  await reopenWith(page, () => {
    window.Worker = class {
      constructor() {
        setTimeout(() => this.onerror());
      }
      terminate() {}
    };
  });
  await workbench.openVector(VALID);
  await expect(workbench.decision).toHaveText("SUPPORTED");
});

testInOwnPage("a crashed worker loses neither evidence nor notes", async ({ workbench, page }) => {
  await reopenWith(page, () => {
    window.started = [];
    window.Worker = class extends Worker {
      constructor(...args) {
        super(...args);
        window.started.push(this);
      }
    };
  });
  await workbench.openVector(VALID);
  await workbench.tab("Review");
  await page.getByLabel("Claim reference").fill("CL-77");
  await page.evaluate(() => {
    window.started[0].terminate();
    window.started[0].dispatchEvent(new ErrorEvent("error", { message: "out of memory" }));
  });
  await expect(page.getByRole("alert")).toContainText("out of memory");
  await expect(workbench.decision).toHaveCount(0);
  await workbench.press("Verify again");
  await expect(workbench.decision).toHaveText("SUPPORTED");
  await expect(page.getByLabel("Claim reference")).toHaveValue("CL-77");
});

testInOwnPage("a fault in the graph leaves the decision and the codes", async ({ page }) => {
  await reopenWith(page, () => {
    HTMLCanvasElement.prototype.getContext = () => {
      throw new Error("No canvas here");
    };
  });
  const asUpload = ({ name, bytes }) => ({ name, mimeType: "application/json", buffer: Buffer.from(bytes) });
  await page.getByTestId("trust-input").setInputFiles(asUpload(manifestFile("paper/12-event-removed")));
  await page.getByTestId("evidence-input").setInputFiles(asUpload(bundleFile("paper/12-event-removed")));
  await expect(page.getByRole("alert")).toContainText("No canvas here");
  await expect(page.getByTestId("decision")).toHaveText("REJECTED");
  await expect(page.getByTestId("reason-code")).toHaveCount(5);
  await showPane(page, "Events");
  await expect(page.getByRole("row")).not.toHaveCount(0);
});

test("a large case is decided first, and audited when that is asked for", async ({ workbench, page }) => {
  const { bundle, manifest } = largeCase(5002, "failing");
  await workbench.open(bundle, manifest);
  await expect(workbench.decision).toHaveText("REJECTED");
  await expect(page.getByText("×5,002")).toBeVisible();
  const report = await workbench.exportReport();
  expect(report).toContain("more like these, 5,002 in all");
  expect(report).toContain("protocol audit of its 5,001 exchanges was not run");
  await workbench.tab("Protocol");
  await workbench.press("Run the audit");
  await expect(page.getByText("The traffic shows no protocol violation")).toBeVisible();
});

testInOwnPage("a damaged copy of the page says so", async ({ page }) => {
  await openChanged(page, (packed) => packed.subarray(0, -1000));
  await expect(page.getByText("CaseVerify could not start")).toBeVisible();
});

testInOwnPage("the policy refuses a packed script that is not the one that was built", async ({ page }) => {
  const refusal = page.waitForEvent("console", (message) => /Content Security Policy/.test(message.text()));
  await openChanged(page, (packed) => gzipSync(`${gunzipSync(packed)} `));
  await refusal;
  await expect(page.locator("#root")).toBeEmpty();
});
