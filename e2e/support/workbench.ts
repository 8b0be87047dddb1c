// What a reviewer does on the page, and what the tests ask of it.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect } from "@playwright/test";
import axe from "axe-core";
import { bundleFile, fixturePath, manifestFile, textOf } from "../../fixtures/cases.ts";
import { dispute } from "../../fixtures/disputes.ts";
import { showPane } from "./panes.ts";

/** It is read in one go, because it is asked of every vector. */
function frameOf(page) {
  return page.evaluate(() => {
    const inView = (element) => {
      const { left, right, top, bottom, height } = element.getBoundingClientRect();
      return height > 0 && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    };
    const pane = document.querySelector("[role=tabpanel]")?.getBoundingClientRect();
    const sentence = document.querySelector(".verdict p");
    const tabs = document.querySelector("[role=tablist]");
    const codes = [...document.querySelectorAll("[data-testid=reason-code]")];
    return {
      decision: document.querySelector("[data-testid=decision]")?.textContent.trim(),
      codes: codes.map((code) => code.textContent).sort(),
      hasRoom: pane?.width >= 915 && pane.height >= 580,
      isWhole: sentence?.scrollHeight <= sentence?.clientHeight + 1 && tabs.scrollWidth <= tabs.clientWidth,
      showsFirstCode: codes.slice(0, 1).every(inView),
    };
  });
}

export class Workbench {
  constructor(page, testInfo) {
    this.page = page;
    this.testInfo = testInfo;
    this.decision = page.getByTestId("decision");
    this.errors = page.getByTestId("input-error");
    this.inspector = page.getByRole("region", { name: "Inspector" });
    this.tabs = page.getByRole("tablist", { name: "Views of this result" }).getByRole("tab");
    this.pane = page.getByRole("tabpanel").first();
  }

  /** The script is unpacked after the page has loaded. */
  started() {
    return this.page.locator("main").waitFor();
  }

  onDisk({ name, bytes }) {
    const path = this.testInfo.outputPath("files", name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytes);
    return path;
  }

  /** A drag from the desktop, through the browser's own input pipeline. A string is a path. */
  async drop(...files) {
    await this.started();
    const session = await this.page.context().newCDPSession(this.page);
    const data = {
      items: [],
      files: files.map((file) => (typeof file === "string" ? file : this.onDisk(file))),
      dragOperationsMask: 1,
    };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x: 700, y: 20, data });
    await session.detach();
  }

  trust(...files) {
    return this.page.getByTestId("trust-input").setInputFiles(files.map((file) => this.onDisk(file)));
  }

  async open(bundle, manifest) {
    await this.drop(bundle);
    await expect(this.decision).toBeVisible();
    await this.trust(manifest);
    await expect(this.page.getByText("from our own records (")).toBeVisible();
  }

  openVector(vector) {
    return this.open(bundleFile(vector), manifestFile(vector));
  }

  /** `name` is like "lab/denied". */
  async openDispute(name, { withRulebook = true } = {}) {
    const { manifest, profile, rulebook } = dispute(name);
    await this.trust(manifest, profile, ...(withRulebook ? [rulebook] : []));
    await this.drop(fixturePath(`disputes/${name}/delivery`));
    await expect(this.decision).toBeVisible();
  }

  /** Opens them together, as a queue. */
  async openDisputes(names) {
    const trust = names.flatMap((name) => {
      const { manifest, profile, rulebook } = dispute(name);
      return [
        { ...manifest, name: `${name}.json` },
        ...[profile, rulebook].map((file) => ({ ...file, name: `${dirname(name)}-${file.name}` })),
      ];
    });
    await this.trust(...new Map(trust.map((file) => [file.name, file])).values());
    await this.drop(...names.map((name) => fixturePath(`disputes/${name}/delivery`)));
    await this.press("Dismiss the warning");
    await expect(this.page.getByTestId("queue")).toBeVisible();
  }

  /** Steps through the queue, and returns the id of the case that opens. */
  async nextCase() {
    const id = this.page.getByTestId("case-header").locator("strong");
    const [before] = await id.allTextContents();
    await this.press("Next result");
    await expect(id).not.toHaveText(before ?? "");
    return id.textContent();
  }

  /** At 1280×720 the graph has its room, the headline and the tabs are whole, and the first code is in view. */
  expectFrame({ decision, reason_codes: codes }, message) {
    return expect
      .poll(() => frameOf(this.page), { message, intervals: [50] })
      .toEqual({ decision, codes, hasRoom: true, isWhole: true, showsFirstCode: true });
  }

  /** Opens "Evidence" or "Trust" in the top bar, and returns its panel. */
  async dropDown(name) {
    await this.press(new RegExp(`^${name} `), this.page.getByRole("banner"));
    return this.page.getByRole("dialog", { name, exact: true });
  }

  /** Presses a button under "Evidence" or "Trust", and leaves the panel closed. */
  async pressUnder(name, button) {
    const panel = await this.dropDown(name);
    await this.press(button, panel);
    if (await panel.isVisible()) await this.page.mouse.click(2, 2);
    await expect(panel).toHaveCount(0);
  }

  press(name, within = this.page) {
    return within.getByRole("button", { name }).first().click();
  }

  tab(name) {
    return showPane(this.page, name);
  }

  /** The names of all the result's panes: those with a tab, then those under More. */
  async paneNames() {
    await this.tabs.first().waitFor();
    const names = await this.tabs.allTextContents();
    const more = this.page.getByRole("button", { name: "More", exact: true });
    if (!(await more.isVisible())) return names;
    await more.click();
    const items = this.page.getByRole("menuitem");
    await items.first().waitFor();
    names.push(...(await items.allTextContents()).map((label) => label.replace(/ \(.*/, "")));
    await this.page.mouse.click(2, 2);
    await expect(items).toHaveCount(0);
    return [...new Set(names)];
  }

  async menu(menu, item) {
    await this.page.getByRole("banner").getByRole("button", { name: menu, exact: true }).click();
    await this.page.getByRole("menuitem", { name: item }).click();
  }

  /** Whatever is unsaved in them is discarded. */
  async leaveDialogs() {
    const discard = this.page.locator("[role=dialog] button", { hasText: /^Discard( them)?$/ });
    while (await this.page.locator("[role=dialog], [role=menu]").count())
      await ((await discard.count()) ? discard.click() : this.page.mouse.click(2, 2));
  }

  /** It follows every test, so it clicks without the mouse, which waits for several frames. */
  async closeEverything() {
    await this.leaveDialogs();
    await this.page.locator(".app-header > button:text-is('Open')").dispatchEvent("click");
    await this.page.locator("[role=menuitem]:text-is('Close everything')").dispatchEvent("click");
    await this.leaveDialogs();
  }

  async pasteRoot(root, origin) {
    await this.page.getByRole("textbox", { name: "Trusted root" }).fill(root);
    await this.press(origin);
  }

  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  async exportReport(withPayloads = false, withAnnex = true) {
    await this.menu("Export", "Report to print");
    await this.page.getByLabel("Include payload values").setChecked(withPayloads);
    if (withAnnex) await this.page.getByLabel("Add the annex").check();
    return textOf(await this.download(() => this.press("Save the report")));
  }

  /** Every rule runs, unless `rules` names some. */
  async expectAccessible(place, rules = undefined) {
    if (!(await this.page.evaluate(() => "axe" in window))) await this.page.evaluate(axe.source);
    // Describing each element that passed is what would take the time.
    // axe enters a frame with a script, and none may run in the report's preview.
    const violations = await this.page.evaluate(
      async (options) =>
        (await window.axe.run({ resultTypes: ["violations"], selectors: false, iframes: false, ...options }))
          .violations,
      rules && { runOnly: rules },
    );
    expect
      .soft(
        violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 150)}`)),
        place,
      )
      .toEqual([]);
  }

  async expectOnlyText() {
    const body = this.page.locator("body");
    await expect(body.locator("img, script, a, iframe")).toHaveCount(0);
    const text = await body.textContent();
    for (const hidden of ["\u202e", "\x1b", "\x9b"]) expect(text).not.toContain(hidden);
  }

  /** The keys of the elements that the canvas really holds with these classes. */
  drawn(selector, testId = "graph") {
    const keysOf = (canvas, wanted) =>
      canvas._cyreg?.cy
        .$(wanted)
        .map((element) => element.data("key"))
        .sort();
    const canvas = this.page.getByTestId(testId).locator(".graph-canvas");
    return expect.poll(() => canvas.evaluate(keysOf, selector), { intervals: [50] });
  }

  /** With the mouse, on the canvas. */
  async clickElement(key) {
    await this.drawn("*").toContain(key);
    const canvas = this.page.getByTestId("graph").locator(".graph-canvas");
    const position = await canvas.evaluate(async (container, wanted) => {
      await new Promise((settled) => requestAnimationFrame(() => requestAnimationFrame(settled)));
      const element = container._cyreg.cy.elements().filter((candidate) => candidate.data("key") === wanted);
      return element.isEdge() ? element.renderedMidpoint() : element.renderedPosition();
    }, key);
    // A box's label lies over the canvas, and takes the click.
    await canvas.click({ position, force: true });
  }
}
