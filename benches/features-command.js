// Every feature through the command.
import { join } from "node:path";
import { native } from "./measure.js";
import { folder } from "./tables.js";
import { ARTICLE_STRATEGIES, EVALUATIONS, LEARNERS, STRATEGIES } from "./workload.js";

/** Each feature's seconds and bytes. */
export function throughCommand(path, passengers) {
  const [model, budget] = [join(folder, "stack.lifeboat"), ["--evaluations", String(EVALUATIONS)]];
  const evolve = (strategies, ...rest) =>
    Object.keys(strategies).map((name) => [name, "evolve", "--strategy", name, ...budget, ...rest]);
  const lines = [
    ["read and profile", "profile", path],
    ...evolve(STRATEGIES, path, "--holdout", "0.25"),
    ...(passengers ? evolve(ARTICLE_STRATEGIES, passengers) : []),
    ...LEARNERS.map((name) => [name, "train", path, "--model", name]),
    ["stack and save", "train", path, "-o", model],
    ["open and predict", "apply", model, path],
    ["compare", "compare", path],
  ];
  return Object.fromEntries(lines.map(([name, ...args]) => [name, native(...args)]));
}
