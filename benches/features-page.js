// Every feature through the page. It finds elements by CSS, because finding them by role would itself stall the page.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { saved, shows } from "../scripts/browser.js";
import { timed, watchMemory } from "./measure.js";
import { folder } from "./tables.js";
import { ARTICLE_STRATEGIES, EVALUATIONS, LEARNERS, STRATEGIES } from "./workload.js";

const PATIENCE = 1_200_000;

/** Keeps the longest main-thread task over 50 ms, and the slowest drawing of each chart. */
function watch() {
  const watched = (window.watched = { stall: 0, charts: {} });
  new PerformanceObserver((list) => {
    for (const { entryType, name, duration } of list.getEntries()) {
      if (entryType === "longtask") watched.stall = Math.max(watched.stall, duration);
      else watched.charts[name] = Math.max(watched.charts[name] ?? 0, duration);
    }
  }).observe({ entryTypes: ["longtask", "measure"] });
}

/** Each chart's title. Any other title is a column's name. */
const CHARTS = {
  "correlation heatmap": /^Pearson/,
  "pair plot": /^[\d,]+ training rows/,
  score: /^(Accuracy of the best|Rows right)/,
  "loss, step, spread or gene": /^(Log loss|Spread|Step size|Class$|Men's)/,
  "row dots": /^[\d,]+ of /,
  landscape: /^(Training rows right|Fitness)/,
  blend: /^(Weight|Out-of-fold)/,
  "learners' agreement": /^Correlation/,
  importance: /importance/i,
  "boosting's loss": /first fold$/,
  "small tree": /^Three questions/,
  standings: /^Accuracy on unseen/,
  "ROC or calibration": /^(ROC|Calibration)/,
};
const chartKind = (title) => Object.keys(CHARTS).find((kind) => CHARTS[kind].test(title)) ?? "histogram";

/** A fresh page, and the things that a person does on it. Each measure goes into `found`. */
async function visit(site, found) {
  const page = await site.open("view=data", { before: (page) => page.addInitScript(watch) });
  page.setDefaultTimeout(PATIENCE);
  const appears = (selector) => page.waitForFunction((css) => document.querySelector(css), selector, { polling: 10 });
  const go = (change) =>
    page.evaluate((change) => {
      const now = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
      location.hash = new URLSearchParams({ ...now, ...change });
    }, change);
  const measure = async (name, work) => {
    const seconds = await timed(work);
    const stall = await page.evaluate(() => [window.watched.stall, (window.watched.stall = 0)][0]);
    found[name] = { seconds, stall: Math.max(stall, found[name]?.stall ?? 0) };
    console.error(`  ${name}: ${seconds.toFixed(2)}`, stall || "");
  };
  // Without this, the browser's first layout of the page would count against the first file.
  await measure("first charts", () => appears('canvas[aria-label^="Pearson"]'));
  return {
    page,
    appears,
    go,
    measure,
    async load(path, column) {
      await page.getByTestId("train-file").setInputFiles(path);
      await appears(`canvas[aria-label="${column}"]`);
    },
    async evolve(strategies) {
      for (const [strategy, brood] of Object.entries(strategies)) {
        await go({ view: "evolve", speed: "max", evaluations: EVALUATIONS, strategy });
        await shows(page, "generation", 0);
        await measure(strategy, async () => {
          await page.getByTestId("play").click();
          await shows(page, "generation", EVALUATIONS / brood);
        });
      }
    },
    async leave() {
      await page.waitForTimeout(500);
      for (const [title, milliseconds] of Object.entries(await page.evaluate(() => window.watched.charts))) {
        found[chartKind(title)] = { drawing: Math.max(found[chartKind(title)]?.drawing ?? 0, milliseconds / 1000) };
      }
      await page.context().close();
    },
  };
}

async function ownModels(site, path, found) {
  const { page, appears, go, measure, load, evolve, leave } = await visit(site, found);
  const peakMemory = await watchMemory(site.browser);
  const more = (name) =>
    page
      .locator(".bottom [aria-haspopup]")
      .click()
      .then(() => page.locator("dialog").getByText(name));
  const saveModel = async () => saved(page, await more("Save the model"));

  await measure("read and profile", () => load(path, "x0"));
  await measure("correlations", () => appears('canvas[aria-label^="Pearson"]'));
  await evolve(STRATEGIES);
  await go({ view: "stack" });
  await measure("stack", async () => {
    await page.getByTestId("train-stack").click();
    await appears("[data-testid=stack-result]");
  });
  found["read, evolve and stack"] = { bytes: await peakMemory.soFar() };
  await measure("predict", () => saved(page));
  const model = join(folder, "page.lifeboat");
  await measure("save", async () => writeFileSync(model, await saveModel()));
  await measure("open", async () => {
    await more("");
    await page.getByTestId("model-file").setInputFiles(model);
    await page.locator(".bottom").getByText("Close the model").click();
  });
  for (const model of LEARNERS) {
    await go({ view: "compare", model });
    await measure(model, saveModel);
  }
  await measure("compare", async () => {
    await page.getByTestId("compare").click();
    await appears("[data-testid=verdict]");
    await appears('canvas[aria-label="ROC curve"]');
  });
  found["all of the above"] = { bytes: await peakMemory.stop() };
  await leave();
}

/** Each feature's seconds and longest stall, each chart's drawing time, and the peaks of memory. */
export async function throughPage(site, path, passengers) {
  const found = {};
  await ownModels(site, path, found);
  if (passengers) {
    const { load, evolve, leave } = await visit(site, found);
    await load(passengers, "Deck");
    await evolve(ARTICLE_STRATEGIES);
    await leave();
  }
  return found;
}
