// Times every feature through the page and through the command, on each shape of table.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { saved, shows } from "../scripts/browser.js";
import { heading, native, row, time, timed, watchMemory } from "./measure.js";
import { watchTasks } from "./page.js";
import { folder, SHAPES, table } from "./tables.js";

const EVALUATIONS = 1200;
/** Each strategy that suits a scorecard, and its evaluations per generation. */
const STRATEGIES = { "one-plus-one": 1, "mu-lambda": 20, genetic: 30, restarts: 1, random: 1 };
const LEARNERS = [
  "tree",
  "logistic",
  "random-forest",
  "extra-trees",
  "adaboost",
  "gradient-boosting",
  "regularized-boosting",
  "svc",
  "neural-network",
];

function throughCommand(path) {
  const model = join(folder, "stack.lifeboat");
  const lines = [
    ["read and profile", "profile", path],
    ...Object.keys(STRATEGIES).map((name) => [
      name,
      "evolve",
      path,
      "--strategy",
      name,
      "--evaluations",
      String(EVALUATIONS),
      "--holdout",
      "0.25",
    ]),
    ...LEARNERS.map((name) => [name, "train", path, "--model", name]),
    ["stack", "train", path, "-o", model],
    ["predict", "apply", model, path],
    ["compare", "compare", path],
  ];
  return Object.fromEntries(lines.map(([name, ...args]) => [name, time(native(...args).seconds)]));
}

async function throughPage(site, path) {
  const [page, found] = [await site.open("view=data", { before: watchTasks }), {}];
  const stalls = [];
  const peakMemory = await watchMemory(site.browser);
  page.setDefaultTimeout(3_600_000);
  const measure = async (name, work) => {
    found[name] = time(await timed(work));
    const longest = await page.evaluate(() => [window.watched.longest, (window.watched.longest = 0)][0]);
    if (longest > 0) stalls.push(`${name} ${longest} ms`);
    console.error(`  ${name}: ${found[name]}`, longest || "");
  };
  const go = (change) =>
    page.evaluate(
      (change) =>
        (location.hash = new URLSearchParams({
          ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))),
          ...change,
        })),
      change,
    );
  const saveModel = async () => {
    await page.locator(".bottom [aria-haspopup]").click();
    return saved(page, page.getByRole("button", { name: "Save the model" }));
  };

  await measure("read and profile", async () => {
    await page.getByTestId("train-file").setInputFiles(path);
    await page.getByLabel("Role of x0").waitFor();
  });
  await measure("heatmap and pair plot", () => page.getByRole("img", { name: /^Pearson/ }).waitFor());
  for (const [strategy, brood] of Object.entries(STRATEGIES)) {
    await go({ view: "evolve", speed: "max", evaluations: EVALUATIONS, strategy });
    await shows(page, "generation", 0);
    await measure(strategy, async () => {
      await page.getByTestId("play").click();
      await shows(page, "generation", EVALUATIONS / brood, 3_600_000);
    });
  }
  await go({ view: "stack" });
  await measure("stack", async () => {
    await page.getByTestId("train-stack").click();
    await page.getByTestId("stack-result").waitFor();
  });
  found["peak memory to here"] = `${Math.round((await peakMemory()) / 1e6)} MB`;
  console.error(`  ${found["peak memory to here"]}`);
  await measure("predict", () => saved(page));
  const model = join(folder, "page.lifeboat");
  await measure("save", async () => writeFileSync(model, await saveModel()));
  await measure("open", async () => {
    await page.locator(".bottom [aria-haspopup]").click();
    await page.getByTestId("model-file").setInputFiles(model);
    await page.getByRole("button", { name: "Close the model" }).click();
  });
  for (const model of LEARNERS) {
    await go({ view: "compare", model });
    await measure(model, saveModel);
  }
  await measure("compare", async () => {
    await page.getByTestId("compare").click();
    await page.getByTestId("verdict").waitFor();
    await page.getByRole("img", { name: "ROC curve" }).waitFor();
  });
  const { slowestChart } = await page.evaluate(() => window.watched);
  Object.assign(found, {
    "slowest frame of charts": time(slowestChart / 1000),
    "main-thread tasks over 50 ms": stalls.join(", ") || "none",
  });
  await page.context().close();
  return found;
}

export async function features(site, shapes) {
  const sides = { "Through the page": (path) => throughPage(site, path), "Through the command": throughCommand };
  for (const [title, measure] of Object.entries(sides)) {
    const columns = [];
    for (const shape of shapes) {
      columns.push(await measure(table(SHAPES[shape])));
      console.error(`${title}: ${shape} is done`);
    }
    heading(title, "Feature", ...shapes);
    for (const name of Object.keys(columns[0])) row(name, ...columns.map((column) => column[name]));
  }
}
