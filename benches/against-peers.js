// Lifeboat beside its peers, one thread each, measured one after the other in one run.
import { cpSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pythonWith } from "../scripts/python.js";
import { serve } from "../scripts/serve.js";
import { installPackages, root } from "../scripts/setup.js";
import { heading, native, peer, row, time, times } from "./measure.js";
import { folder, table, titanic } from "./tables.js";

/** Runs in a Chromium worker: loads the page's own wasm, and defines what the timings below call. */
async function equip(address) {
  const core = await import(`${address}core.js`);
  await core.default({ module_or_path: `${address}core_bg.wasm` });
  self.importScripts(`${address}papaparse.js`);
  const desk = new core.Desk();
  const bytes = async (name) => new Uint8Array(await (await fetch(address + name)).arrayBuffer());
  Object.assign(self, {
    desk,
    bytes,
    async load([train, test], preset = "own") {
      desk.setTable(0, train, await bytes(train));
      desk.setTable(1, "test", test && (await bytes(test)));
      return desk.prepare({}, preset).profile.rows;
    },
    train(spec, rows, only) {
      const [learners, folds] = core.plan(spec, rows);
      const parts = Array.from({ length: Math.max(1, learners.length * folds) }, (_, job) => desk.runJob(spec, job));
      desk.keepModels([]);
      desk.assemble(1, spec, parts);
      if (!only) desk.submission(1, false, false);
    },
    /** The best of several runs, by which time the browser has optimised the code. */
    fastest(work, turns = 5) {
      const once = () => {
        const started = performance.now();
        work();
        return (performance.now() - started) / 1000;
      };
      return Math.min(...Array.from({ length: turns }, once));
    },
  });
}

/** The article's search as tight JavaScript, row by row. */
function plainSearch({ pclass, male, age, fare, survived }) {
  const [parent, child, ranges] = [Float64Array.of(0, 25, 20, 50), new Float64Array(4), [3, 35, 101, 201]];
  let best = -1;
  for (let generation = -1; generation < 10_000; generation++) {
    child.set(parent);
    const [gene, draw] = [generation & 3, Math.random() * ranges[generation & 3]];
    if (generation >= 0) child[gene] = gene === 1 ? draw : Math.floor(draw) + (gene === 0);
    const [wanted, w, younger, dearer] = child;
    let score = 0;
    for (let at = 0; at < survived.length; at++) {
      const met = (pclass[at] === wanted) + (age[at] < younger) + (fare[at] > dearer);
      score += +(25 * met + 25 - w + male[at] * (2 * w - 25) > 49) === survived[at];
    }
    if (score > best) parent.set(child);
    best = Math.max(best, score);
  }
  return best;
}

function compare(work, ours, name, theirs, target) {
  const ratio = theirs.seconds / ours.seconds;
  const accuracy =
    ours.accuracy && theirs.accuracy ? [ours, theirs].map((one) => (100 * one.accuracy).toFixed(2)).join(" / ") : "";
  row(
    work,
    time(ours.seconds),
    name,
    time(theirs.seconds),
    ratio >= target ? times(ratio) : `**${times(ratio)}, short**`,
    times(target),
    accuracy,
  );
}

const fasterOf = (entries) => Object.entries(entries).sort((a, b) => a[1].seconds - b[1].seconds)[0];
const numeric = (rows, seed) => table({ rows, numbers: 28, categories: 0, seed });
const SIZE = [
  ["trees", 100],
  ["depth", 6],
];
const ONE = ["--threads", "1"];

async function search({ python, worker }) {
  const [ours, plain] = await worker.evaluate(async (source) => {
    await self.load(["train.csv"], "article-rule");
    self.desk.setLab({ kind: "article-rule" });
    const rows = self.Papa.parse(new TextDecoder().decode(await self.bytes("train.csv")), {
      header: true,
      dynamicTyping: true,
      skipEmptyLines: true,
    }).data;
    const [pclass, male, survived] = [(one) => one.Pclass, (one) => one.Sex === "male", (one) => one.Survived].map(
      (cell) => Uint8Array.from(rows, cell),
    );
    const [age, fare] = [(one) => one.Age ?? 28, (one) => one.Fare].map((cell) => Float64Array.from(rows, cell));
    const run = (0, eval)(`(${source})`);
    return [
      self.fastest(() => self.desk.race({}, 0, 1000)) / 1000,
      self.fastest(() => run({ pclass, male, age, fare, survived }), 20),
    ].map((seconds) => ({ seconds }));
  }, String(plainSearch));
  compare("Article's search, Chromium", ours, "typed-array JavaScript", plain, 100);
  compare("Article's search, Chromium", ours, "plain Python", python("article_search", titanic[0], "python"), 10_000);
  const seconds = native("evolve", titanic[0], "--runs", "10000", ...ONE).seconds / 10_000;
  compare("Article's search, native", { seconds }, "numba", python("article_search", titanic[0], "numba"), 50);
}

async function reading({ python, worker }) {
  const path = table({ rows: 750_000 });
  const [ours, papa] = await worker.evaluate(async (name) => {
    const bytes = await self.bytes(name);
    self.desk.setTable(1, "");
    const read = () => (self.desk.setTable(0, name, bytes), self.desk.prepare({}, "own"));
    const parse = () => self.Papa.parse(new TextDecoder().decode(bytes), { dynamicTyping: true });
    return [self.fastest(read, 3), self.fastest(parse, 2)].map((seconds) => ({ seconds }));
  }, basename(path));
  compare("Read, type and profile 100 MB, Chromium", ours, "Papa Parse", papa, 2);
  for (const threads of ["1", "2"]) {
    compare(
      `The same, native, threads: ${threads}`,
      native("profile", path, "--threads", threads),
      "pandas",
      python("read", path, threads),
      1,
    );
  }
}

async function article({ python, worker }) {
  const [whole, boosting] = await worker.evaluate(async () => {
    const [rows, spec] = [await self.load(["train.csv", "test.csv"], "article-stack"), { kind: "article-stack" }];
    const learners = [
      {
        kind: "gradient-boosting",
        settings: [
          ["trees", 500],
          ["depth", 5],
          ["min-leaf", 2],
        ],
      },
    ];
    return [spec, { kind: "stack", learners }].map((one) => ({ seconds: self.fastest(() => self.train(one, rows)) }));
  });
  compare(
    "Article's stack, Chromium",
    whole,
    "scikit-learn with XGBoost",
    python("article_stack", ...titanic, "whole"),
    25,
  );
  compare("Its gradient boosting, Chromium", boosting, "XGBoost", python("article_stack", ...titanic, "boosting"), 2);
}

/** Fits on one table and predicts another, timing each. */
const inChromium = (worker, paths, kind, settings) =>
  worker.evaluate(
    async ([[train, test], spec]) => {
      const rows = await self.load([train]);
      const seconds = self.fastest(() => self.train(spec, rows, true), 4);
      await self.load([test]);
      return { seconds, predict: self.fastest(() => self.desk.correct(1)), accuracy: self.desk.correct(1) / rows };
    },
    [paths.map((path) => basename(path)), { kind, settings }],
  );

async function trees({ python, worker }) {
  const paths = [numeric(100_000, 1), numeric(100_000, 2)];
  const model = ["--model", "regularized-boosting", ...ONE];
  // Whether a tree stumbles on the table's product is luck, which moves accuracy by half a point from seed to seed.
  const accuracy = [1, 2, 3, 4, 5].reduce(
    (sum, seed) => sum + native("predict", ...paths, ...model, "--seed", String(seed)).accuracy / 5,
    0,
  );
  const boosting = { ...(await inChromium(worker, paths, "regularized-boosting", SIZE)), accuracy };
  const peers = { XGBoost: python("fit", "xgboost", ...paths), LightGBM: python("fit", "lightgbm", ...paths) };
  for (const entry of Object.entries(peers)) compare("Boosting 100,000 × 28, Chromium", boosting, ...entry, 2);
  compare("The same, native, with reading the file", native("train", paths[0], ...model), ...fasterOf(peers), 2);
  compare(
    "Predicting 100,000 rows, Chromium",
    { seconds: boosting.predict },
    "XGBoost",
    { seconds: peers.XGBoost.predict },
    1,
  );

  const larger = [numeric(200_000, 1), numeric(200_000, 2)];
  const whole = (name) => python("file_to_predictions", name, ...larger, join(folder, "out"));
  compare(
    "File to predictions, 200,000 rows, native",
    native("predict", ...larger, ...model),
    ...fasterOf({ "pandas with XGBoost": whole("xgboost"), "pandas with LightGBM": whole("lightgbm") }),
    2,
  );

  const forest = await inChromium(worker, paths, "random-forest", SIZE);
  compare("Random forest 100,000 × 28, Chromium", forest, "scikit-learn", python("fit", "forest", ...paths), 50);
  compare(
    "Random forest 100,000 × 28, Chromium",
    forest,
    "LightGBM's forest",
    python("fit", "lightgbm-forest", ...paths),
    5,
  );
}

async function packages({ worker }) {
  const path = numeric(5000, 1);
  const contests = [
    ["random-forest", "Forest", "random-forest", () => [...SIZE, ["min-leaf", 2]], 10],
    ["ml-xgboost", "Boosting", "regularized-boosting", () => SIZE, 10],
    // ydf-training counts the root as a level, and its boosting goes on for 30 trees past those that it keeps.
    [
      "ydf-forest",
      "Forest at ydf's settings",
      "random-forest",
      (trees) => [
        ["trees", trees],
        ["depth", 15],
        ["min-leaf", 5],
        ["columns", 6.1 / 28],
      ],
      2,
    ],
    [
      "ydf-boosting",
      "Boosting at ydf's settings",
      "gradient-boosting",
      (trees) => [
        ["trees", Math.min(300, trees + 30)],
        ["depth", 5],
        ["min-leaf", 5],
      ],
      2,
    ],
  ];
  for (const [name, work, kind, settings, target] of contests) {
    const theirs = peer(process.execPath, "benches/npm-peer.js", name, path);
    const { seconds, predict } = await inChromium(worker, [path, path], kind, settings(theirs.trees));
    compare(
      `${work}, 5,000 × 28, Chromium`,
      { seconds: seconds + predict },
      name.replace(/ydf-.*/, "ydf-training"),
      theirs,
      target,
    );
  }
}

async function models({ python, worker }) {
  for (const [name, path] of [
    ["Titanic", titanic[0]],
    ["30,000 × 20", table({ rows: 30_000 })],
  ]) {
    const seconds = await worker.evaluate(async (file) => {
      const rows = await self.load([file]);
      return self.fastest(() => self.train({ kind: "scorecard" }, rows, true), 3);
    }, basename(path));
    compare(`Scorecard, ${name}, Chromium`, { seconds }, "FasterRisk", python("fasterrisk", path), 10);
  }
  for (const rows of [1000, 20_000]) {
    const paths = [table({ rows }), table({ rows: 5000, seed: 2 })];
    compare(
      `Default stack, ${rows.toLocaleString("en")} × 20, native, two threads`,
      native("predict", ...paths, "--threads", "2"),
      "one CatBoost fit",
      python("catboost", ...paths),
      1,
    );
  }
}

export const CONTESTS = { search, reading, article, trees, packages, models };

export async function againstPeers({ browser }, contests) {
  // FasterRisk's own list of dependencies asks for versions that no longer install.
  const interpreter = pythonWith("peers", "benches/requirements.txt", ["fasterrisk==0.1.10"]);
  installPackages(join(root, "benches"));
  const copies = [
    ...titanic,
    ...["www/wasm/core.js", "www/wasm/core_bg.wasm", "benches/node_modules/papaparse/papaparse.js"].map((path) =>
      join(root, path),
    ),
  ];
  for (const path of copies) cpSync(path, join(folder, basename(path)));
  writeFileSync(join(folder, "index.html"), '<script>new Worker("worker.js")</script>');
  writeFileSync(join(folder, "worker.js"), "onmessage = () => undefined;");
  const { address, server } = await serve("/", 0, folder);
  heading("Beside the peers", "Work", "Lifeboat", "Peer", "Peer's time", "Ratio", "Target", "Accuracy, ours / peer's");
  for (const contest of contests) {
    const page = await browser.newPage();
    const [worker] = await Promise.all([page.waitForEvent("worker"), page.goto(address)]);
    await worker.evaluate(equip, address);
    await CONTESTS[contest]({ worker, python: (...args) => peer(interpreter, "benches/peers.py", ...args) });
    await page.close();
  }
  server.close();
}
