// Which model is on screen, and everything that can be saved from it.
import { computed, effect, signal } from "@preact/signals";
import { facts } from "../engine/core";
import { reader, trainers } from "../engine/pool";
import { type Needs, newId, type Stored, type Tables } from "../engine/protocol";
import type { Language, ModelKind, Spec } from "../wasm/core";
import { liveRun, playing, runSettled, shown, viewing } from "./evolution";
import { enqueue, openFile, problem } from "./loading";
import { alreadyTrained, stackTask, train } from "./models";
import { clearNotices, notify } from "./notices";
import { awaitedFile, current, project } from "./project";
import { settings } from "./settings";
import { chosenKind, comparedSpec, stackSpec, threshold } from "./specs";
import { Task } from "./task";
import { count, messageText, modelName, t } from "./text";

/** A model file that the user opened. It is the one on screen until it is closed, and may have its own test file. */
export const opened = signal<{ model: Stored; kind: ModelKind; threshold: number; tables?: Tables } | undefined>(
  undefined,
);

// Turning to other work puts another model on screen.
const trainingTable = computed(() => project.value?.tables.train);
effect(() => void (trainingTable.value, (opened.value = undefined)));
effect(() => void ((playing.value || stackTask.going.value) && (opened.value = undefined)));

export interface OnScreen {
  name: string;
  /** What the command would be given to arrive at the same model. */
  spec: Spec;
  /** The same model, without repeating its search. */
  shortcut?: Spec;
}

export const onScreen = computed((): OnScreen => {
  const [{ view }, now, milestone] = [settings.value, liveRun.value, shown.value];
  if (opened.value) {
    const { model, kind, threshold } = opened.value;
    return { name: `${modelName(kind)} (${model.name})`, spec: { kind, threshold } };
  }
  if (view === "compare") {
    const name = modelName(chosenKind.value);
    const spec = { ...comparedSpec(chosenKind.value), threshold: threshold.value };
    return { name: threshold.value === 0.5 ? name : t("download.atThreshold", name, threshold.value), spec };
  }
  const rule = milestone?.candidate.rule;
  // A scorecard that has not begun is no model yet, so the default one stands in.
  const isBlank = rule && "scorecard" in rule && now?.evaluations === 0 && !now.spec.search?.start;
  if (view !== "evolve" || !now || !milestone || isBlank)
    return { name: modelName(stackSpec.value.kind ?? "stack"), spec: stackSpec.value };
  const evaluations = viewing.value === undefined ? now.evaluations : milestone.evaluation;
  return {
    name: t(
      "download.atGeneration",
      modelName(now.spec.kind ?? "scorecard"),
      count(Math.floor(evaluations / now.brood)),
    ),
    spec: { ...now.spec, search: { ...now.spec.search, evaluations } },
    shortcut: { ...now.spec, search: { ...now.spec.search, start: rule, evaluations: 0 } },
  };
});

export const predictedTables = computed((): Tables => opened.value?.tables ?? current().tables);

export function save(name: string, content: Blob | string, type = "text/plain"): void {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(new Blob([content], { type })),
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

type Use = (id: number, needs: Needs, signal: AbortSignal) => Promise<void>;
let wanted: Use = () => Promise.resolve();

/** Trains the model on screen if that is still to do, and hands it over. A change to that model cancels it. */
export const savingTask = new Task<never>(
  () => [
    settings.value.seed,
    settings.value.view === "compare" ? [comparedSpec(chosenKind.value), threshold.value] : stackSpec.value,
    opened.value?.model.id,
    [predictedTables.value.test?.id, predictedTables.value.sample?.id],
  ],
  async ({ signal, progress }) => {
    const [use, { spec, shortcut }, file] = [wanted, onScreen.value, opened.value];
    const needed = shortcut ?? (spec === stackSpec.value ? spec : comparedSpec(spec.kind ?? "stack"));
    let model = file?.model ?? alreadyTrained(needed)?.model;
    if (!model && needed === stackSpec.value) {
      signal.addEventListener("abort", () => alreadyTrained(needed) ?? stackTask.cancel());
      await stackTask.start();
      model = alreadyTrained(needed)?.model;
    } else {
      model ??= (await train(needed, signal, (ended, jobs) => progress(ended.length, jobs))).model;
    }
    if (model) await use(model.id, { models: [model], threshold: spec.threshold ?? 0.5 }, signal);
  },
);

async function withModel(use: Use): Promise<void> {
  await runSettled();
  if (savingTask.going.peek()) await savingTask.start();
  clearNotices("download");
  // The table on screen is then only a stand-in.
  const awaited = !opened.peek() && awaitedFile.peek();
  if (awaited) return notify("download", () => t("download.awaits", awaited));
  let isSaved = false;
  wanted = async (...args) => void (await use(...args), (isSaved = true));
  await savingTask.start();
  if (!isSaved) notify("download", () => t("download.cancelled"));
}

export function downloadPredictions(verbatim = false): Promise<void> {
  return withModel(async (id, needs, signal) => {
    const { train, test, sample } = predictedTables.value;
    const [notices, csv] = await trainers.call(
      "submission",
      [id, settings.value.probabilities, verbatim],
      { ...needs, tables: test ? { test, sample } : { train } },
      { signal, urgent: true },
    );
    save("submission.csv", csv, "text/csv");
    const exact = { label: () => t("download.exact"), run: () => void downloadPredictions(true) };
    for (const notice of notices)
      notify("download", () => messageText(notice), notice.code === "Neutralised" ? [exact] : []);
  });
}

export const saveModel = (): Promise<void> =>
  withModel(async (id, needs, signal) =>
    save(
      "model.lifeboat",
      await trainers.call("saveModel", [id], needs, { signal, urgent: true }),
      "application/octet-stream",
    ),
  );

export const saveCode = (language: Language): Promise<void> =>
  withModel(async (id, needs, signal) =>
    save(
      language === "sql" ? "rule.sql" : "rule.py",
      await trainers.call("code", [id, language], needs, { signal, urgent: true }),
    ),
  );

export function openModel(file: File): void {
  enqueue(async () => {
    clearNotices("files");
    if (file.size > facts.most_model_bytes)
      throw problem("FileTooLarge", file.name, String(facts.most_model_bytes / 2 ** 20));
    const [[kind, threshold], blob] = await reader.call("openModel", [file.name, file], {});
    opened.value = { model: { id: newId(), name: file.name, blob }, kind, threshold };
  });
}

/** A test file for the opened model, which need not match the training table on screen. */
export function openModelTest(file: File): void {
  enqueue(async () => {
    clearNotices("files");
    const { test, sample } = await openFile(file, file.name, "test");
    if (opened.value) opened.value = { ...opened.value, tables: { test, sample } };
  });
}
