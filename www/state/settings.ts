// Every setting of the page, in one table that both reads and writes the link. It never holds rows.
import { signal } from "@preact/signals";
import { checked, type Choices, type Learner, type ModelKind, type Rule, type StrategyKind } from "../wasm/core";

export const VIEWS = ["data", "evolve", "stack", "compare"] as const;
export const STRATEGIES: StrategyKind[] = [
  "article",
  "one-plus-one",
  "mu-lambda",
  "mu-plus-lambda",
  "genetic",
  "cma",
  "restarts",
  "random",
];
export const SPEEDS = ["class", "1", "10", "100", "1000", "max"] as const;
export const OBJECTIVES = ["log-loss", "accuracy", "balanced-accuracy"] as const;
export const PRESETS = ["default", "article", "vote"] as const;
export const LESSONS = ["hand", "step", "stuck", "overfit", "leak", "first-article", "second-article"] as const;
export const HIDEABLE = ["tabs", "files", "settings", "seed", "speed", "extras", "download"] as const;
export const MOST_EVALUATIONS = 100_000_000;
export const MOST_SEED = 2 ** 32 - 1;

/** `parse` returns undefined, or throws, for text that is no value of the setting. */
interface Field<T> {
  fallback: T;
  parse: (text: string) => T | undefined;
}

const field = <T>(fallback: T, parse: Field<T>["parse"]): Field<T> => ({ fallback, parse });
const optional = <T>(parse: Field<T>["parse"]): Field<T | undefined> => ({ fallback: undefined, parse });
const among =
  <T extends string>(values: readonly T[]) =>
  (text: string) =>
    values.find((value) => value === text);
const listOf = (values: readonly string[]) => (text: string) =>
  text === "" || text.split(",").every(among(values)) ? text : undefined;
const real = (low: number, high: number) => (text: string) =>
  text.trim() && +text >= low && +text <= high ? +text : undefined;
const whole = (low: number, high: number) => (text: string) => (/^\d+$/.test(text) ? real(low, high)(text) : undefined);
const flag = field(false, (text) =>
  ["1", "true"].includes(text) ? true : ["0", "false"].includes(text) ? false : undefined,
);
const json = (text: string): unknown => JSON.parse(text);

export const FIELDS = {
  view: field<(typeof VIEWS)[number]>("evolve", among(VIEWS)),
  lang: optional(among(["en", "ja"] as const)),
  seed: field(1, whole(0, MOST_SEED)),
  sample: field("titanic", (text) => text),
  /** The name of the user's training file, in place of a sample. */
  file: optional((text) => text.slice(0, 255) || undefined),
  choices: field<Choices>({}, (text) => checked({}, json(text))[1]),

  rule: optional(among(["article", "scorecard"] as const)),
  strategy: optional(among(STRATEGIES)),
  evaluations: field(10_000, whole(1, MOST_EVALUATIONS)),
  speed: field<(typeof SPEEDS)[number]>("class", among(SPEEDS)),
  holdout: optional(real(0, 0.9)),
  objective: optional(among(OBJECTIVES)),
  lines: optional(whole(1, 12)),
  price: optional(real(0, 1e6)),
  /** A rule edited by hand, which the search starts from. */
  start: optional<Rule>((text) => checked({ search: { start: json(text) } }, {})[0].search?.start),
  racers: optional(listOf(STRATEGIES)),
  runs: optional(whole(1, 1000)),

  preset: field<(typeof PRESETS)[number]>("default", among(PRESETS)),
  learners: field<Learner[]>([], (text) => checked({ learners: json(text) }, {})[0].learners),
  folds: optional(whole(2, 20)),
  vote: field<"mean" | "majority">("mean", among(["mean", "majority"] as const)),

  model: field<ModelKind>("stack", (kind) => checked({ kind }, {})[0].kind),
  threshold: field(0.5, real(0, 1)),
  leak: flag,
  probabilities: flag,

  lesson: optional(among(LESSONS)),
  hide: field("", listOf(HIDEABLE)),
  present: flag,
  theme: optional(among(["light", "dark"] as const)),
};

export type Settings = { [K in keyof typeof FIELDS]: (typeof FIELDS)[K]["fallback"] };

export const DEFAULTS = Object.fromEntries(
  Object.entries(FIELDS).map(([key, { fallback }]) => [key, fallback]),
) as Settings;

export const settings = signal(DEFAULTS);

export function update(change: Partial<Settings>): void {
  settings.value = { ...settings.peek(), ...change };
}

export const isHidden = (part: (typeof HIDEABLE)[number]): boolean => settings.value.hide.split(",").includes(part);

export const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
