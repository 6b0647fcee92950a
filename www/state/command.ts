// The `lifeboat` command line that gives what the page would download.
import type { Choices, Spec } from "../wasm/core";
import { onScreen, opened, predictedTables } from "./download";
import { current } from "./project";
import { settings } from "./settings";
import { language } from "./text";

/** For a POSIX shell, in which nothing is special between single quotes. */
const quoted = (word: string): string =>
  /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
const path = (name: string): string => (name.startsWith("-") ? `./${name}` : name);

type Option = [name: string, value: string | number | boolean | undefined];

function choiceOptions({ target, id, roles = [], recipe = {}, style }: Choices): Option[] {
  const hasRecipe = Object.values(recipe).some((list: unknown[]) => list.length > 0);
  const roleOptions = roles.map(([column, role]): Option => ["role", `${column}=${role}`]);
  return [
    ["target", target],
    ["id", id],
    ...roleOptions,
    ["recipe", hasRecipe && JSON.stringify(recipe)],
    ["decimal", style?.decimal],
    ["dates", style?.dates],
  ];
}

function specOptions({ kind, seed, holdout, threshold, learners = [], folds, vote, search = {} }: Spec): Option[] {
  const { start, ...plain } = search;
  return [
    ["model", kind],
    ["seed", seed],
    ["holdout", holdout || undefined],
    ["threshold", threshold === 0.5 ? undefined : threshold],
    ...learners.map(({ kind, settings }): Option => [
      "learner",
      `${kind}:${settings.map((pair) => pair.join("=")).join(",")}`,
    ]),
    ["folds", folds],
    ["vote", vote],
    ...(Object.entries(plain) as Option[]),
    ["start", start && JSON.stringify(start)],
  ];
}

export function commandLine(): string {
  const [{ train, test, sample }, model] = [predictedTables.value, opened.value?.model];
  const files = (model ? [model, test ?? train] : [train, test]).flatMap((file) => (file ? path(file.name) : []));
  const options: Option[] = [
    ...(model ? [] : [...specOptions(onScreen.value.spec), ...choiceOptions(current().choices)]),
    ["sample", test && sample && path(sample.name)],
    ["probabilities", settings.value.probabilities],
    ["lang", language.value === "ja" && "ja"],
  ];
  const words = options.flatMap(([name, value]) => {
    if (value === undefined || value === false) return [];
    return value === true
      ? `--${name}`
      : String(value).startsWith("-")
        ? `--${name}=${value}`
        : [`--${name}`, String(value)];
  });
  return ["lifeboat", model ? "apply" : "predict", ...files, ...words, "-o", "submission.csv"].map(quoted).join(" ");
}
