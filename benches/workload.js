// What the page and the command are both asked to do.

export const EVALUATIONS = 1200;

/** Each strategy, and its evaluations per generation. */
export const STRATEGIES = {
  "one-plus-one": 1,
  "mu-lambda": 20,
  "mu-plus-lambda": 20,
  genetic: 30,
  restarts: 1,
  random: 1,
};
/** These suit only the article's rule. */
export const ARTICLE_STRATEGIES = { cma: 8, article: 1 };

export const LEARNERS = [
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
