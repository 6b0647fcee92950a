// The Compare view's long work: cross-validation, every model on all rows, permutation importance, and the leak.
import { facts } from "../engine/core";
import { trainers } from "../engine/pool";
import type { Stored } from "../engine/protocol";
import type { Leak, ModelKind, Reliance, Sentence, Standing } from "../wasm/core";
import { alreadyTrained, makeRoom, train } from "./models";
import { current, dataFor } from "./project";
import { settings } from "./settings";
import { chosenKind, comparedSpec, customSpec, isOffered } from "./specs";
import { Task } from "./task";

export interface Entry {
  standing: Standing;
  seconds: number;
  /** The cross-validated probabilities of every row. */
  stated: Blob;
}

export const offeredKinds = (): ModelKind[] => facts.models.filter(isOffered);
const seed = (): number => settings.value.seed;
const everySpec = (): unknown => [seed(), customSpec.value];

export const compareTask = new Task<{ entries: Entry[]; verdict?: Sentence[] }>(
  everySpec,
  async ({ signal, progress, publish }) => {
    const [project, kinds, found] = [current(), offeredKinds(), new Map<ModelKind, Entry>()];
    const entries = (): Entry[] => kinds.flatMap((kind) => found.get(kind) ?? []);
    let done = 0;
    progress(done, kinds.length * facts.outer_folds);
    makeRoom();
    const judge = async (kind: ModelKind): Promise<void> => {
      const [spec, needs] = [comparedSpec(kind), { data: dataFor(project, kind) }];
      let seconds = 0;
      const runFold = async (_: unknown, fold: number): Promise<Uint8Array> => {
        const [took, stated] = await trainers.call("compareJob", [spec, fold], needs, { signal });
        seconds += took;
        progress(++done, kinds.length * facts.outer_folds);
        return stated;
      };
      const folds = await Promise.all(Array.from({ length: facts.outer_folds }, runFold));
      const [standing, stated] = await trainers.call("standing", [spec, folds], needs, { signal, urgent: true });
      found.set(kind, { standing, seconds, stated });
      publish({ entries: entries() });
    };
    await Promise.all(kinds.map(judge));
    const verdict = await trainers.call(
      "verdict",
      [kinds, entries().map(({ stated }) => stated)],
      { data: project.data.own },
      { signal },
    );
    publish({ entries: entries(), verdict });
  },
);

export const everyModelTask = new Task<[ModelKind, Stored][]>(everySpec, async ({ signal, progress, publish }) => {
  const [kinds, models] = [offeredKinds(), [] as [ModelKind, Stored][]];
  for (const kind of kinds) {
    models.push([kind, (alreadyTrained(comparedSpec(kind)) ?? (await train(comparedSpec(kind), signal))).model]);
    progress(models.length, kinds.length);
  }
  publish(models);
});

export const relianceTask = new Task<Reliance[]>(
  () => comparedSpec(chosenKind.value),
  async ({ signal, publish }) =>
    publish(
      await trainers.call(
        "reliance",
        [comparedSpec(chosenKind.value)],
        { data: dataFor(current(), chosenKind.value) },
        { signal },
      ),
    ),
);

export const leakTask = new Task<Leak>(seed, async ({ signal, publish }) => {
  const { data } = current();
  publish(await trainers.call("leak", [seed()], { data: data["article-stack"] ?? data.own }, { signal, urgent: true }));
});
