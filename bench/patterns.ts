// The pattern finder: what it catches in four invented domains, and how long it takes over 1,000 cases.
import { join } from "node:path";
import { textFile } from "../fixtures/cases.ts";
import { energy } from "../fixtures/domains/energy.ts";
import { freight } from "../fixtures/domains/freight.ts";
import { casesIn, scoreOf, searchOf } from "../fixtures/domains/measure.ts";
import { motor } from "../fixtures/domains/motor.ts";
import { withNoise } from "../fixtures/domains/noise.ts";
import { queueOf } from "../fixtures/domains/queue.ts";
import { staffing } from "../fixtures/domains/staffing.ts";
import { labCase, labProfile } from "../fixtures/lab-cases.ts";
import { medians, saved, scratch, table, time, timed } from "./measure.ts";
import { answerTime, choose, withPage } from "./page.ts";
import { flagsFor } from "./queue.ts";

const SEEDS = [1, 2, 3, 4, 5];
const QUEUE = 1000;

export async function patternsCaught() {
  const row = table(
    `Patterns in ${SEEDS.length} queues of 200 cases`,
    "Domain",
    "Disputes",
    "Caught",
    "Sound cases",
    "Flagged",
    "Longest list",
  );
  const domains = [motor, freight, staffing, energy];
  for (const [domain, isNoisy] of [false, true].flatMap((noise) => domains.map((one) => [one, noise]))) {
    let [disputes, missed, accused, longest] = [0, 0, 0, 0];
    for (const seed of SEEDS) {
      const queue = await queueOf(isNoisy ? withNoise(domain, seed) : domain, { seed });
      const search = searchOf(await casesIn(queue));
      const score = scoreOf(queue, search);
      disputes += queue.disputed.size;
      missed += score.missed.length;
      accused += score.accused.length;
      longest = Math.max(longest, search.patterns.length);
    }
    row(
      domain.id + (isNoisy ? ", with unrelated values" : ""),
      disputes,
      disputes - missed,
      SEEDS.length * 200 - disputes,
      accused,
      longest,
    );
  }
}

async function labQueue() {
  const cases = [];
  for (let number = 1; number <= QUEUE; number++) cases.push(await labCase(number));
  const roots = textFile("roots.csv", cases.map(({ caseId, root }) => `${caseId},${root}`).join("\n"));
  return { files: cases.flatMap(({ files }) => files), trust: [labProfile, roots] };
}

/** From the queue's appearing until its notice is whole. Meanwhile a case is opened, and the queue again. */
function onPage(evidence, trust) {
  return withPage(async (page) => {
    await choose(page, { evidence, input: "evidence-folder-input", trust }, "[data-testid=totals]");
    const began = await page.evaluate(() => performance.now());
    const click = await answerTime(
      page,
      () => page.locator("tbody button.link").first().click(),
      ".graph-label",
    );
    await page.getByRole("button", { name: /queue/i }).first().click();
    const ended = await page.evaluate(() => window.shown("[data-testid=patterns] button"));
    return { ms: ended - began, click };
  });
}

export async function patterns() {
  const row = table(
    "Patterns in 1,000 cases",
    "Domain",
    "The search alone",
    "Its CPU time",
    "`suggest`, verifying included",
    "The search in the page",
    "Opening a case meanwhile",
  );
  const queues = { lab: labQueue, freight: () => queueOf(freight, { size: QUEUE }) };
  for (const [name, make] of Object.entries(queues)) {
    const queue = await make();
    for (const file of queue.files) saved(file, `${name}-patterns`);
    const [folder, trust] = [
      join(scratch, `${name}-patterns`),
      queue.trust.map((file) => saved(file, `${name}-trust`)),
    ];
    let runs = 0;
    const { alone, command, page } = await medians({
      async alone() {
        const cases = await casesIn(queue);
        const [began, cpu] = [performance.now(), process.cpuUsage()];
        searchOf(cases);
        const { user, system } = process.cpuUsage(cpu);
        return { ms: performance.now() - began, cpu: (user + system) / 1000 };
      },
      command() {
        const out = join(scratch, `${name}-rules-${runs++}.json`);
        return timed(
          "Wrote",
          process.execPath,
          "dist/cli.js",
          "suggest",
          folder,
          ...flagsFor(trust),
          "--out",
          out,
        );
      },
      page: () => onPage(folder, trust),
    });
    row(name, ...[alone.ms, alone.cpu, command.ms, page.ms, page.click].map(time));
  }
}
