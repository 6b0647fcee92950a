// Times one npm peer on a table of numbers, fitting and predicting. They are CommonJS wasm builds that each patch the
// process, so each gets a Node process of its own. Node has the same engine as Chromium.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const [name, path] = process.argv.slice(2);
const [header, ...lines] = readFileSync(path, "utf8").trim().split("\n");
const rows = lines.map((line) => line.split(",").map(Number));
const [x, y] = [rows.map((row) => row.slice(0, -1)), rows.map((row) => row.at(-1))];

async function ydf(learner) {
  const [library, text] = [
    await require("ydf-training")(),
    [header, ...lines.map((line) => line.replace(/\d$/, "k$&"))].join("\n"),
  ];
  return () => {
    const model = new library[learner]("label", "CLASSIFICATION").train(text);
    model.predict(text);
    return model;
  };
}

const PEERS = {
  "random-forest": () => () => {
    const forest = new (require("random-forest").RandomForestClassifier)({
      nEstimators: 100,
      maxDepth: 6,
      minSamplesLeaf: 2,
    });
    forest.train(x, y);
    forest.predict(x);
  },
  "ml-xgboost": async () => {
    // Its loader would stream from a file path, which Node's fetch refuses.
    delete WebAssembly.instantiateStreaming;
    const XGBoost = await require("ml-xgboost");
    return () => {
      const booster = new XGBoost({
        objective: "binary:logistic",
        max_depth: 6,
        eta: 0.1,
        iterations: 100,
        subsample: 1,
        silent: 1,
      });
      booster.train(x, y);
      booster.predict(x);
    };
  },
  "ydf-forest": () => ydf("RandomForestLearner"),
  "ydf-boosting": () => ydf("GradientBoostedTreesLearner"),
};

const work = await PEERS[name]();
let [seconds, model] = [Infinity];
for (let turn = 0; turn < 2; turn++) {
  const started = performance.now();
  model = work();
  seconds = Math.min(seconds, (performance.now() - started) / 1000);
}
console.log(JSON.stringify({ seconds, trees: Number(/Number of trees: (\d+)/.exec(model?.describe() ?? "")?.[1]) }));
