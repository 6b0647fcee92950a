// Generated tables for the benchmarks, written once to target/bench.
import { closeSync, existsSync, mkdirSync, openSync, renameSync, writeSync } from "node:fs";
import { join } from "node:path";
import { seeded } from "../scripts/random.js";
import { root, target } from "../scripts/setup.js";

export const folder = join(target, "bench");
export const titanic = ["train.csv", "test.csv"].map((name) => join(root, "www/samples/titanic", name));

const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));

function written(name, header, rows, line) {
  const path = join(folder, `${name}.csv`);
  if (existsSync(path)) return path;
  mkdirSync(folder, { recursive: true });
  const file = openSync(`${path}.part`, "w");
  writeSync(file, `${header.join(",")}\n`);
  for (let done = 0; done < rows; done += 1000)
    writeSync(file, `${many(Math.min(1000, rows - done), line).join("\n")}\n`);
  closeSync(file);
  renameSync(`${path}.part`, path);
  return path;
}

/** A table whose class depends on a product, a wave, a square and a sum of its columns, and on noise. */
export function table({
  rows,
  numbers = 16,
  categories = 4,
  levels = 12,
  classes = 2,
  missing = 0,
  words = 0,
  seed = 1,
}) {
  const random = seeded(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const word = () =>
    Math.floor(20_000 ** random())
      .toString(26)
      .replace(/\d/g, (digit) => "qrstuvwxyz"[digit]);
  const line = () => {
    const [x, codes] = [many(numbers, normal), many(categories, () => Math.floor(levels * random() ** 2))];
    const sum = [...x.slice(4, 12), ...codes.map((code) => 2 * Math.sin(code * code))].reduce(
      (total, value) => total + value,
      0,
    );
    const score = x[0] * x[1] + Math.sin(2 * x[2]) + x[3] ** 2 - 1 + 0.3 * sum + 0.9 * normal();
    const cells = [...x.map((value) => value.toFixed(4)), ...codes.map((code) => `k${code}`)].map((cell) =>
      missing && random() < missing ? "" : cell,
    );
    const text = words ? [[score > 1 ? "good" : "plain", ...many(words, word)].join(" ")] : [];
    return [...cells, ...text, Math.min(classes - 1, Math.floor(classes / (1 + Math.exp(-score))))].join(",");
  };
  const header = [
    ...many(numbers, (at) => `x${at}`),
    ...many(categories, (at) => `c${at}`),
    ...(words ? ["text"] : []),
    "label",
  ];
  return written([rows, numbers, categories, levels, classes, missing, words, seed].join("-"), header, rows, line);
}

/** A table with the columns that the article's rule reads, and one more. */
export function passengers(rows) {
  const random = seeded(1);
  const line = () => {
    const [pclass, isMale, age] = [1 + Math.floor(3 * random()), random() < 0.6, 80 * random() ** 1.5];
    const survived = random() < (isMale && age > 10 ? 0.35 : 1) - 0.1 * pclass;
    const fare = ((200 * random() ** 3) / pclass).toFixed(2);
    return [+survived, pclass, isMale ? "male" : "female", age.toFixed(1), fare, "ABC"[Math.floor(3 * random())]].join(
      ",",
    );
  };
  return written(`passengers-${rows}`, ["Survived", "Pclass", "Sex", "Age", "Fare", "Deck"], rows, line);
}

export const SHAPES = {
  "1k": { rows: 1000 },
  "100k": { rows: 100_000 },
  "1M": { rows: 1_000_000 },
  wide: { rows: 1000, numbers: 1000, categories: 0 },
  classes: { rows: 5000, classes: 20 },
  levels: { rows: 20_000, levels: 5000 },
  missing: { rows: 20_000, missing: 0.9 },
  text: { rows: 5000, words: 400 },
};
