// The settings and the loaded table → what the core is asked for. A setting that does not suit the table falls back.
import { computed, type ReadonlySignal } from "@preact/signals";
import type { ModelKind, RuleKind, Spec, StrategyKind } from "../wasm/core";
import { awaitedFile, current, dataFor } from "./project";
import { same, settings, STRATEGIES } from "./settings";

export const DEFAULT_HOLDOUT = 0.25;

/** A computed value that keeps its identity while its content is the same. */
export function steady<T>(compute: () => T): ReadonlySignal<T> {
  let last: { value: T } | undefined;
  return computed(() => {
    const value = compute();
    if (!last || !same(last.value, value)) last = { value };
    return last.value;
  });
}

export const isOffered = (kind: ModelKind): boolean => dataFor(current(), kind) !== undefined;

export const ruleKind = computed<RuleKind>(() =>
  isOffered("article-rule") ? (settings.value.rule ?? "article") : "scorecard",
);

export const strategies = computed(() =>
  STRATEGIES.filter((kind) => ruleKind.value === "article" || (kind !== "article" && kind !== "cma")),
);

export const strategy = computed<StrategyKind>(
  () =>
    strategies.value.find((kind) => kind === settings.value.strategy) ??
    (ruleKind.value === "article" ? "article" : "restarts"),
);

/** The search on screen. Its budget is left out, so that raising it continues the run. */
export const evolveSpec = steady<Spec>(() => {
  const { seed, holdout, objective, lines, price, start } = settings.value;
  const isCard = ruleKind.value === "scorecard";
  const search = {
    strategy: strategy.value,
    start: start && ruleKind.value in start && !awaitedFile.value ? start : undefined,
  };
  return {
    kind: isCard ? "scorecard" : "article-rule",
    seed,
    holdout: holdout ?? (isCard ? DEFAULT_HOLDOUT : 0),
    search: isCard ? { ...search, objective, lines, price } : search,
  };
});

export const stackSpec = steady<Spec>(() => {
  const { seed, preset, learners, folds, vote } = settings.value;
  if (preset === "vote") return { kind: "vote", seed, learners, vote };
  return {
    kind: preset === "article" && isOffered("article-stack") ? "article-stack" : "stack",
    seed,
    learners,
    folds,
  };
});

/** The ensemble of the Stack view, if the user has changed it from its preset. */
export const customSpec = computed(() => {
  const { learners = [], folds, vote = "mean" } = stackSpec.value;
  return learners.length > 0 || folds !== undefined || vote !== "mean" ? stackSpec.value : undefined;
});

/** A model as Compare judges it: at its defaults, unless it is the ensemble that the user has changed. */
export const comparedSpec = (kind: ModelKind): Spec =>
  customSpec.value?.kind === kind ? customSpec.value : { kind, seed: settings.value.seed };

export const chosenKind = computed(() => (isOffered(settings.value.model) ? settings.value.model : "stack"));
export const threshold = computed(() =>
  current().profile.target.classes.length === 2 ? settings.value.threshold : 0.5,
);
